"""Choose the nodes that get recommendations: all of them, or a sample that stands for all."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical
from evengraph.graph import Graph
from evengraph.randomness import stratified_order, stream

MOST_SOURCES = 10_000
"""Ranking all targets for all sources is quadratic, so about this many are sampled from more."""
SPREAD_EQUALLY = 0.2
"""This share of the sample, divided equally, is the least that a stratum gives."""


@dataclass(frozen=True, eq=False)
class Sources:
    rows: Ints
    """Positions among the graph's nodes, or users."""
    weights: Floats
    """How many sources each stands for."""
    strata: Ints

    @classmethod
    def of(cls, graph: Graph, seed: int) -> Self:
        """Every combination of groups is sampled on its own, so that no small one is missed."""
        nodes = graph.sides[0]
        if len(nodes) <= MOST_SOURCES:
            return cls(np.arange(len(nodes)), np.ones(len(nodes)), np.zeros(len(nodes), dtype=int))
        strata = np.zeros(len(nodes), dtype=int)
        for groups in graph.attributes.values():
            if isinstance(groups, Categorical):
                combined = strata * (len(groups.names) + 1) + groups.codes[nodes]
                strata = np.unique(combined, return_inverse=True)[1]
        sizes = np.bincount(strata)
        fewest = max(2, int(SPREAD_EQUALLY * MOST_SOURCES / len(sizes)))
        taken = np.clip(sizes * MOST_SOURCES // len(nodes), fewest, sizes)
        order = stratified_order(strata, stream(seed, "sources"))
        place = np.arange(len(nodes)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
        rows = np.sort(order[place < np.repeat(taken, sizes)])
        return cls(rows, (sizes / taken)[strata[rows]], strata[rows])
