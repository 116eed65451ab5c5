"""A spring layout whose cost is linear in the nodes and edges."""

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats, Ints
from evengraph.compiled import kernel
from evengraph.randomness import stream

STEPS = 200
REPELLERS = 256
"""How many other nodes push each node in one step. They stand for all."""
GRAVITY = 0.02
SOFTENING = 0.01


def spring_layout(links: sparse.csr_array, start: Floats) -> Floats:
    """Neighbours attract, all nodes repel, and gravity keeps the components together."""
    rng, n = stream(0, "layout"), len(start)
    start = start - start.mean(axis=0)
    # The noise separates nodes that start on one point.
    start = 3 * start / (start.std() or 1) + rng.normal(scale=0.05, size=start.shape)
    x, y = np.ascontiguousarray(start.T, dtype=np.float32)
    starts, targets = links.indptr.astype(np.int64), links.indices.astype(np.int64)
    count = min(REPELLERS, n)
    for rate in np.linspace(1, 0.02, STEPS):
        # Each node meets one run of the shuffled nodes, which is much faster than random access.
        shuffled = np.resize(rng.permutation(n), n + count)
        runs = rng.integers(n, size=n)
        _step(starts, targets, x, y, x[shuffled], y[shuffled], runs, count, rate)
    return np.column_stack([x, y])


@kernel
def _step(
    starts: Ints,
    targets: Ints,
    x: Floats,
    y: Floats,
    others_x: Floats,
    others_y: Floats,
    runs: Ints,
    count: int,
    rate: float,
) -> None:
    for u in range(len(x)):
        pull_x = pull_y = 0.0
        for v in targets[starts[u] : starts[u + 1]]:
            pull_x += x[v] - x[u]
            pull_y += y[v] - y[u]
        push_x = push_y = np.float32(0)
        run_x, run_y = others_x[runs[u] :], others_y[runs[u] :]
        for other in range(count):
            dx, dy = x[u] - run_x[other], y[u] - run_y[other]
            force = np.float32(1) / (dx * dx + dy * dy + np.float32(SOFTENING))
            push_x += dx * force
            push_y += dy * force
        mass = starts[u + 1] - starts[u] + 1
        x[u] += rate * (pull_x / mass + push_x / count - GRAVITY * x[u])
        y[u] += rate * (pull_y / mass + push_y / count - GRAVITY * y[u])
