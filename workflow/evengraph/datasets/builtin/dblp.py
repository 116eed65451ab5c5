"""Co-authors in DBLP, by the continent they work in."""

from evengraph.columns import Categorical
from evengraph.datasets.declaration import Dataset, Files
from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.traits import AttributeTraits, Traits

EDGES = "dblp/author-author.edgelist"
NODES = "dblp/countries.attributes"


def load(files: Files, params: Settings) -> Graph:
    from evengraph.datasets.published_formats import positions, text_columns

    ids, groups = text_columns(files[NODES], 2, ":").T
    edges = positions(ids, text_columns(files[EDGES], 2))
    return Graph.build(ids, edges, attributes={"continent": Categorical.of(groups)})


DBLP = Dataset(
    id="dblp",
    title="DBLP co-authors",
    citation="Buyl and De Bie 2020",
    params=Settings,
    files=(EDGES, NODES),
    traits=lambda _: Traits(
        nodes=3_980, edges=6_585, attributes={"continent": AttributeTraits(groups=5)}
    ),
    load=load,
)
