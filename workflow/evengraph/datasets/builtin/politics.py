"""Blogs and books on US politics in 2004, both in GML."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from evengraph.datasets.components import Component, chosen_component
from evengraph.datasets.declaration import Dataset, Direction, Files
from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.traits import AttributeTraits, Traits

BLOGS = "polblogs/polblogs.gml"
BOOKS = "polbooks/polbooks.gml"


class BlogParams(Direction, Component):
    pass


def load_blogs(files: Files, params: BlogParams) -> Graph:
    whole = _read_gml(files[BLOGS], "party", {0: "liberal", 1: "conservative"}, params.directed)
    return chosen_component(whole, params)


def load_books(files: Files, params: Settings) -> Graph:
    names = {"l": "liberal", "c": "conservative", "n": "neutral"}
    return _read_gml(files[BOOKS], "leaning", names, directed=False)


def _read_gml(path: Path, attribute: str, names: Mapping[Any, str], directed: bool) -> Graph:
    import networkx as nx

    from evengraph.datasets.published_formats import named_groups, positions

    network = nx.read_gml(path, label="id")
    ids = np.array(list(network), dtype=np.str_)
    values = (value for _, value in network.nodes(data="value"))
    return Graph.build(
        ids,
        positions(ids, np.array(list(network.edges()), dtype=np.str_)),
        directed=directed,
        attributes={attribute: named_groups(values, names)},
    )


POLBLOGS = Dataset(
    id="polblogs",
    title="Political blogs",
    citation="Adamic and Glance 2005",
    params=BlogParams,
    files=(BLOGS,),
    traits=lambda params: Traits(
        nodes=1_222 if params.largest_component else 1_490,
        # The only edge outside the largest component is one arc.
        edges=(19_022 if params.directed else 16_715) - params.largest_component,
        attributes={"party": AttributeTraits(groups=2)},
        directed=params.directed,
    ),
    load=load_blogs,
)

POLBOOKS = Dataset(
    id="polbooks",
    title="Political books",
    citation="Krebs",
    params=Settings,
    files=(BOOKS,),
    traits=lambda _: Traits(
        nodes=105, edges=441, attributes={"leaning": AttributeTraits(groups=3)}
    ),
    load=load_books,
)
