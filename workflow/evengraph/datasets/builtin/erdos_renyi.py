"""A graph whose edges can't be predicted: a link AUC away from 0.5 here means a leak."""

from typing import Self

import numpy as np
from pydantic import Field, model_validator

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


class Params(Seeded):
    nodes: int = Field(1000, ge=FEWEST_NODES, le=MOST_NODES)
    degree: float = Field(10, ge=1)
    """The expected degree."""

    @model_validator(mode="after")
    def _degree_is_possible(self) -> Self:
        if self.degree > self.nodes - 1:
            raise ValueError(f"With {self.nodes} nodes, degree is at most {self.nodes - 1}.")
        return self


def load(files: Files, params: Params) -> Graph:
    chance = np.array([[params.degree / (params.nodes - 1)]])
    edges = block_model_edges([params.nodes], chance, stream(params.seed, "erdos-renyi edges"))
    rng = stream(params.seed, "erdos-renyi nodes")
    group = rng.integers(2, size=params.nodes)
    features, label = features_and_label(np.where(group == 0, 1.0, -1.0), rng)
    return Graph.build(
        np.arange(params.nodes).astype(str),
        edges,
        attributes={"A": numbered_groups(group)},
        features=features,
        label=label,
    )


ERDOS_RENYI = Dataset(
    id="erdos-renyi",
    title="Erdős–Rényi random graph",
    citation="Erdős and Rényi 1959; Gilbert 1959",
    params=Params,
    traits=lambda params: Traits(
        nodes=params.nodes,
        edges=round(params.nodes * params.degree / 2),
        attributes={"A": AttributeTraits(groups=2)},
        label=LABEL,
        classes=2,
        features="complete",
    ),
    load=load,
)
