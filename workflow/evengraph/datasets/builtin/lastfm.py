"""Users of LastFM in Asia who follow each other."""

from evengraph.columns import Categorical
from evengraph.datasets.declaration import Dataset, Files
from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.traits import AttributeTraits, Traits

EDGES = "lastfm/lastfm_asia_edges.csv"
NODES = "lastfm/lastfm_asia_target.csv"


def load(files: Files, params: Settings) -> Graph:
    from evengraph.datasets.published_formats import positions, text_columns

    ids, groups = text_columns(files[NODES], 2, ",", header=True).T
    edges = positions(ids, text_columns(files[EDGES], 2, ",", header=True))
    return Graph.build(ids, edges, attributes={"country": Categorical.of(groups)})


LASTFM = Dataset(
    id="lastfm",
    title="LastFM Asia",
    citation="Rozemberczki and Sarkar 2020",
    params=Settings,
    files=(EDGES, NODES),
    traits=lambda _: Traits(
        nodes=7_624, edges=27_806, attributes={"country": AttributeTraits(groups=18)}
    ),
    load=load,
)
