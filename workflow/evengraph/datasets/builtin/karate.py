"""Zachary's karate club, from the copy inside NetworkX."""

import numpy as np

from evengraph.columns import Categorical
from evengraph.datasets.declaration import Dataset, Files
from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.traits import AttributeTraits, Traits


def load(files: Files, params: Settings) -> Graph:
    import networkx as nx

    club = nx.karate_club_graph()
    members = range(len(club))
    return Graph.build(
        np.array(members, dtype=np.str_),
        np.array(club.edges()),
        attributes={"club": Categorical.of(club.nodes[member]["club"] for member in members)},
    )


KARATE = Dataset(
    id="karate",
    title="Zachary's karate club",
    citation="Zachary 1977",
    params=Settings,
    traits=lambda _: Traits(nodes=34, edges=78, attributes={"club": AttributeTraits(groups=2)}),
    load=load,
)
