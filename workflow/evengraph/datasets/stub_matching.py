"""Draw a simple graph with given degrees, and a given number of edges between sets of nodes."""

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from evengraph.arrays import Ints
from evengraph.errors import InputError
from evengraph.graph import pair_keys

LOYALTY = 0.85
"""The chance that an edge's end looks in its node's own community, and not in a random one."""
MOST_ROUNDS = 200
MOST_TRIES = 32
MOST_DEALS = 30
Block = tuple[int, int, int]
"""Two sets of nodes, which may be the same, and the number of edges between them."""


def _spread(gini: float) -> float:
    """The σ of the log-normal distribution with that Gini coefficient."""
    return float(2**0.5 * NormalDist().inv_cdf((1 + gini) / 2))


def skewed_degrees(nodes: int, total: int, gini: float) -> Ints:
    """Whole degrees that sum to `total`, read from a log-normal Lorenz curve."""
    from scipy.special import ndtr, ndtri

    lorenz = ndtr(ndtri(np.linspace(0, 1, nodes + 1)) - _spread(gini))
    return np.diff(np.rint(total * lorenz).astype(np.int64))


def hub_share(nodes: int, gini: float) -> float:
    """The largest of those degrees, as a share of their total."""
    return 1 - NormalDist().cdf(NormalDist().inv_cdf(1 - 1 / nodes) - _spread(gini))


def _ends_by_set(blocks: Sequence[Block], n_sets: int) -> list[int]:
    return [sum(m * ((a == s) + (b == s)) for a, b, m in blocks) for s in range(n_sets)]


def matched_edges(
    sets: Sequence[Ints],
    blocks: Sequence[Block],
    gini: float,
    community: Ints,
    rng: np.random.Generator,
) -> Ints:
    """List the edges block by block. Each set's degrees have the given Gini coefficient."""
    # Chance may deal a hub more ends in one block than that block has nodes.
    for _ in range(MOST_DEALS):
        if (edges := _deal(sets, blocks, gini, community, rng)) is not None:
            return edges
    raise InputError("The hubs found too few distinct neighbours. Lower degree_skew or degree.")


def _deal(
    sets: Sequence[Ints],
    blocks: Sequence[Block],
    gini: float,
    community: Ints,
    rng: np.random.Generator,
) -> Ints | None:
    stubs = [
        rng.permutation(np.repeat(rng.permutation(nodes), skewed_degrees(len(nodes), ends, gini)))
        for nodes, ends in zip(sets, _ends_by_set(blocks, len(sets)), strict=True)
    ]

    def take(owner: int, count: int) -> Ints:
        taken, stubs[owner] = np.split(stubs[owner], [count])
        elsewhere = rng.integers(community.max() + 1, size=count, dtype=community.dtype)
        looks_in = np.where(rng.random(count) < LOYALTY, community[taken], elsewhere)
        return taken[np.argsort(looks_in, kind="stable")]

    edges = []
    for a, b, m in blocks:
        pairs = take(a, 2 * m).reshape(-1, 2) if a == b else np.stack([take(a, m), take(b, m)], 1)
        if (simple := _made_simple(pairs, len(community), rng)) is None:
            return None
        edges.append(simple)
    return np.concatenate(edges)


def _made_simple(edges: Ints, n_nodes: int, rng: np.random.Generator) -> Ints | None:
    """Let each loop or repeat swap ends with another edge, which keeps all degrees."""
    for _ in range(MOST_ROUNDS):
        taken, first = np.unique(pair_keys(edges, n_nodes), return_index=True)
        faulty = np.ones(len(edges), dtype=bool)
        faulty[first] = edges[first, 0] == edges[first, 1]
        if not faulty.any():
            return edges
        own = np.repeat(np.flatnonzero(faulty), min(MOST_TRIES, len(edges) // faulty.sum()))
        swaps = np.column_stack([own, rng.integers(len(edges), size=len(own))])
        made = np.column_stack([edges[swaps.ravel(), 0], edges[swaps[:, ::-1].ravel(), 1]])
        keys = pair_keys(made, n_nodes)
        exists = taken[np.searchsorted(taken, keys).clip(max=len(taken) - 1)] == keys
        swaps = swaps[~(exists | (made[:, 0] == made[:, 1])).reshape(-1, 2).any(axis=1)]
        # An edge may take part in one swap only. Two swaps that make the same edge leave a repeat
        # for the next round.
        free = np.zeros(swaps.size, dtype=bool)
        free[np.unique(swaps, return_index=True)[1]] = True
        swaps = swaps[free.reshape(-1, 2).all(axis=1)]
        edges[swaps, 1] = edges[swaps[:, ::-1], 1]
    return None
