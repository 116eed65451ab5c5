"""G1 to G6, the survey's stochastic block models, at any size."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import Field
from scipy import sparse

from evengraph.arrays import Floats, Ints
from evengraph.datasets.declaration import Dataset, Files
from evengraph.datasets.random_graphs import (
    FEWEST_NODES,
    LABEL,
    MOST_NODES,
    Seeded,
    block_model_edges,
    features_and_label,
    numbered_groups,
)
from evengraph.graph import Graph
from evengraph.randomness import stream
from evengraph.traits import AttributeTraits, Traits

SURVEY_NODES = 150
SHUFFLED_SHARE = 0.1
# The third block is in between, so that in G4 and G6 its coin flips don't blur the gap.
ADVANTAGE_BY_BLOCK = np.array([1.0, -1.0, 0.0])


class Params(Seeded):
    nodes: int = Field(SURVEY_NODES, ge=FEWEST_NODES, le=MOST_NODES)


@dataclass(frozen=True)
class Blocks:
    """Block sizes and the chance of an edge between blocks, at the survey's size."""

    sizes: list[int]
    chances: list[list[float]]

    def scaled(self, nodes: int) -> tuple[list[int], Floats]:
        """Keep the mixing, and let degrees grow as ln n, which keeps the graph connected."""
        ends = np.rint(np.cumsum([0, *self.sizes]) * nodes / SURVEY_NODES).astype(int)
        factor = SURVEY_NODES / nodes * (math.log(nodes) / math.log(SURVEY_NODES))
        return np.diff(ends).tolist(), np.array(self.chances) * factor


@dataclass(frozen=True)
class Recipe:
    id: str
    blocks: Blocks
    attribute: Literal["block", "random", "two of three blocks"] = "block"
    second_attribute: bool = False

    def traits(self, params: Params) -> Traits:
        sizes, chances = self.blocks.scaled(params.nodes)
        ordered_pairs = np.outer(sizes, sizes) - np.diag(sizes)
        attributes = {"A": AttributeTraits(groups=len(sizes) if self.attribute == "block" else 2)}
        if self.second_attribute:
            attributes["B"] = AttributeTraits(groups=2)
        return Traits(
            nodes=params.nodes,
            edges=round((ordered_pairs * chances).sum() / 2),
            attributes=attributes,
            label=LABEL,
            classes=2,
            features="complete",
        )

    def load(self, files: Files, params: Params) -> Graph:
        rng = stream(params.seed, self.id)
        sizes, chances = self.blocks.scaled(params.nodes)
        block = np.repeat(np.arange(len(sizes)), sizes)
        edges = _connected_edges(sizes, chances, rng)
        attributes = {"A": numbered_groups(self._draw_attribute(block, rng))}
        if self.second_attribute:
            attributes["B"] = numbered_groups(rng.integers(2, size=params.nodes))
        features, label = features_and_label(ADVANTAGE_BY_BLOCK[block], rng)
        ids = np.arange(params.nodes).astype(str)
        return Graph.build(ids, edges, attributes=attributes, features=features, label=label)

    def _draw_attribute(self, block: Ints, rng: np.random.Generator) -> Ints:
        coin = rng.integers(2, size=len(block))
        if self.attribute == "random":
            return coin
        values = block.copy()
        picked = rng.random(len(block)) < SHUFFLED_SHARE
        values[picked] = rng.permutation(values[picked])
        return values if self.attribute == "block" else np.where(values == 2, coin, values)


def _connected_edges(sizes: list[int], chances: Floats, rng: np.random.Generator) -> Ints:
    from scipy.sparse.csgraph import connected_components

    while True:
        edges = block_model_edges(sizes, chances, rng)
        arcs = sparse.csr_array((np.ones(len(edges)), tuple(edges.T)), shape=(sum(sizes),) * 2)
        if connected_components(arcs, directed=False, return_labels=False) == 1:
            return edges


def _declare(recipe: Recipe, title: str) -> Dataset[Params]:
    return Dataset(
        id=recipe.id,
        title=f"{recipe.id.upper()}: {title}",
        citation="Choudhary, Laclau and Largeron 2022",
        params=Params,
        traits=recipe.traits,
        load=recipe.load,
    )


EQUAL = Blocks([75, 75], [[0.10, 0.005], [0.005, 0.10]])
UNEQUAL = Blocks([125, 25], [[0.15, 0.005], [0.005, 0.35]])
THREE = Blocks([50, 50, 50], [[0.20, 0.002, 0.003], [0.002, 0.15, 0.003], [0.003, 0.003, 0.10]])

G1 = _declare(Recipe("g1", EQUAL), "two blocks, two groups")
G2 = _declare(Recipe("g2", EQUAL, "random"), "two blocks, random groups")
G3 = _declare(Recipe("g3", UNEQUAL), "a large and a small block")
G4 = _declare(Recipe("g4", THREE, "two of three blocks"), "three blocks, two groups")
G5 = _declare(Recipe("g5", THREE), "three blocks, three groups")
G6 = _declare(
    Recipe("g6", THREE, "two of three blocks", second_attribute=True),
    "three blocks, two attributes",
)
