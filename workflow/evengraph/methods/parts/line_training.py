"""LINE's edge sampling, with InFoRM's optional pull between similar neighbours."""

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.compiled import kernel
from evengraph.graph import Graph
from evengraph.methods.parts.params import LineParams
from evengraph.methods.parts.prefetch import AHEAD, prefetch
from evengraph.randomness import stream

FIRST_RATE, LAST_RATE = 0.025, 2.5e-6
SAMPLES_AT_ONCE = 200_000


def train_line(graph: Graph, params: LineParams, seed: int, pulls: Floats | None = None) -> Floats:
    """`pulls` has α·S_uv for each entry of the adjacency. Each order's rows have unit length."""
    orders = [params.order] if params.order != "auto" else [2] if graph.directed else [1, 2]
    widths = np.diff(np.linspace(0, params.dim, len(orders) + 1).round()).astype(int)
    pulls = np.zeros(graph.adjacency.nnz) if pulls is None else pulls
    halves = [
        _train(graph, o, w, params, seed, pulls) for o, w in zip(orders, widths, strict=True) if w
    ]
    # A node without an out-edge is never trained, and would keep its random start.
    trained = (np.diff(graph.adjacency.indptr) > 0)[:, None]
    return np.hstack([h / np.linalg.norm(h, axis=1, keepdims=True) for h in halves]) * trained


def noise_chances(graph: Graph) -> Floats:
    powered = (graph.adjacency.sum(axis=0) + graph.adjacency.sum(axis=1)) ** 0.75
    return powered / powered.sum()


def draw(chances: Floats, count: int, rng: np.random.Generator) -> Ints:
    """Independent draws, as counts and a shuffle: far faster than a search for each."""
    drawn = np.arange(len(chances)).repeat(rng.multinomial(count, chances))
    rng.shuffle(drawn)
    return drawn


def _train(
    graph: Graph, order: int, dim: int, params: LineParams, seed: int, pulls: Floats
) -> Floats:
    rng, arcs = stream(seed, f"order {order}"), graph.adjacency.tocoo()
    vectors = rng.uniform(-0.5 / dim, 0.5 / dim, (graph.n_nodes, dim)).astype(np.float32)
    contexts = vectors if order == 1 else np.zeros_like(vectors)
    samples = params.samples or min(max(200 * graph.n_edges, 10**6), 10**8)
    chances, noise, at_once = (
        arcs.data / arcs.data.sum(),
        noise_chances(graph),
        max(SAMPLES_AT_ONCE, arcs.nnz // 4),
    )
    for done in range(0, samples, at_once):
        count = min(at_once, samples - done)
        chosen, negatives = draw(chances, count, rng), draw(noise, count * params.negatives, rng)
        targets = np.column_stack([arcs.col[chosen], negatives.reshape(count, -1)])
        rates = np.maximum(FIRST_RATE * (1 - (done + np.arange(count)) / samples), LAST_RATE)
        descend(vectors, contexts, arcs.row[chosen].astype(np.int64), targets, pulls[chosen], rates)
    return vectors


@kernel
def descend(
    vectors: Floats, contexts: Floats, sources: Ints, targets: Ints, pulls: Floats, rates: Floats
) -> None:
    """One step per source. Its first target is its neighbour, and the rest are negatives."""
    dim = vectors.shape[1]
    change = np.empty(dim, dtype=np.float32)
    for i in range(len(sources)):
        if i + AHEAD < len(sources):
            prefetch(vectors, sources[i + AHEAD])
            for j in range(targets.shape[1]):
                prefetch(contexts, targets[i + AHEAD, j])
        own = vectors[sources[i]]
        change[:] = 0
        for j in range(targets.shape[1]):
            context, product = contexts[targets[i, j]], np.float32(0)
            for k in range(dim):
                product += own[k] * context[k]
            step = np.float32(rates[i] * ((j == 0) - 1 / (1 + np.exp(-product))))
            for k in range(dim):
                change[k] += step * context[k]
                context[k] += step * own[k]
        if pulls[i] > 0:
            other, step = vectors[targets[i, 0]], np.float32(min(2 * rates[i] * pulls[i], 0.5))
            for k in range(dim):
                shift = step * (other[k] - own[k])
                change[k] += shift
                other[k] -= shift
        for k in range(dim):
            own[k] += change[k]
