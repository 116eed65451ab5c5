"""Independent cascades: a node, once reached, has one try to reach each of its out-neighbours."""

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats, Ints
from evengraph.compiled import kernel

FEWEST_ENTRIES = 1_000_000
ENTRIES_PER_NODE = 20
"""Greedy keeps samples until they hold the larger of these two numbers of entries."""


def simulate(
    arcs: sparse.csr_array, starts: Ints, chance: float, runs: int, rng: np.random.Generator
) -> tuple[Floats, Ints]:
    """Return the share of the runs that reached each node, and the size of each run."""
    times, sizes = _simulate(*_rows(arcs), starts.astype(np.int64), chance, runs, rng)
    return times / runs, sizes


def greedy_starts(
    arcs: sparse.csr_array, count: int, chance: float, rng: np.random.Generator
) -> Ints:
    """Add, one by one, the start that reaches the most new nodes (Kempe et al. 2003).

    A cascade against the arcs samples the starts that would reach its own (Borgs et al. 2014).
    """
    n = arcs.shape[0]
    entries = max(FEWEST_ENTRIES, ENTRIES_PER_NODE * n)
    nodes, bounds = _sample(*_rows(arcs.T.tocsr()), rng.permutation(n), chance, entries, rng)
    shape = (len(bounds) - 1, n)
    samples = sparse.csr_array((np.ones(len(nodes), dtype=bool), nodes, bounds), shape=shape)
    by_node, gains = samples.tocsc(), np.bincount(nodes, minlength=n)
    covered, chosen = np.zeros(shape[0], dtype=bool), np.empty(count, dtype=np.int64)
    for place in range(count):
        chosen[place] = best = gains.argmax()
        rows = by_node.indices[by_node.indptr[best] : by_node.indptr[best + 1]]
        np.subtract.at(gains, samples[rows[~covered[rows]]].indices, 1)
        covered[rows], gains[best] = True, -1
    return chosen


def _rows(arcs: sparse.csr_array) -> tuple[Ints, Ints]:
    return arcs.indptr.astype(np.int64), arcs.indices.astype(np.int64)


@kernel
def _simulate(
    offsets: Ints, targets: Ints, starts: Ints, chance: float, runs: int, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    n = len(offsets) - 1
    queue, reached_in = np.empty(n, np.int64), np.full(n, -1)
    times, sizes = np.zeros(n, np.int64), np.empty(runs, np.int64)
    for run in range(runs):
        for place, start in enumerate(starts):
            queue[place], reached_in[start] = start, run
        sizes[run] = _cascade(offsets, targets, chance, queue, len(starts), reached_in, run, rng)
        for node in queue[: sizes[run]]:
            times[node] += 1
    return times, sizes


@kernel
def _sample(
    offsets: Ints, targets: Ints, order: Ints, chance: float, entries: int, rng: np.random.Generator
) -> tuple[Ints, Ints]:
    """Run cascades from each node in turn, and list their nodes one after the other."""
    n = len(offsets) - 1
    nodes, bounds = np.empty(entries + n, np.int64), np.zeros(entries + 1, np.int64)
    reached_in, run = np.full(n, -1), 0
    while bounds[run] < entries:
        queue = nodes[bounds[run] :]
        queue[0] = order[run % n]
        reached_in[queue[0]] = run
        size = _cascade(offsets, targets, chance, queue, 1, reached_in, run, rng)
        bounds[run + 1] = bounds[run] + size
        run += 1
    return nodes[: bounds[run]], bounds[: run + 1]


@kernel
def _cascade(
    offsets: Ints,
    targets: Ints,
    chance: float,
    queue: Ints,
    size: int,
    reached_in: Ints,
    run: int,
    rng: np.random.Generator,
) -> int:
    """Extend the queue's first `size` nodes with all that they reach, and return the new size."""
    hazard, done = -np.log1p(-chance), 0
    while done < size:
        arc, end = offsets[queue[done]], offsets[queue[done] + 1]
        done += 1
        while arc < end:
            # The failures before a success are geometric, so one draw skips them all.
            failures = rng.standard_exponential() / hazard
            if failures >= end - arc:
                break
            arc += int(failures)
            if reached_in[targets[arc]] != run:
                queue[size], reached_in[targets[arc]] = targets[arc], run
                size += 1
            arc += 1
    return size
