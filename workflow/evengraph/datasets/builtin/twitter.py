"""CrossWalk's sample of Twitter users, in three political groups."""

from evengraph.columns import Categorical
from evengraph.datasets.declaration import Dataset, Files
from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.traits import AttributeTraits, Traits

EDGES = "twitter/sample_4000.links"
NODES = "twitter/sample_4000.attr"


def load(files: Files, params: Settings) -> Graph:
    from evengraph.datasets.published_formats import positions, text_columns

    ids, groups = text_columns(files[NODES], 2).T
    edges = positions(ids, text_columns(files[EDGES], 2))
    return Graph.build(ids, edges, attributes={"group": Categorical.of(groups)})


TWITTER = Dataset(
    id="twitter",
    title="Twitter sample",
    citation="Khajehnejad et al. 2022",
    params=Settings,
    files=(EDGES, NODES),
    traits=lambda _: Traits(
        nodes=3_753, edges=6_993, attributes={"group": AttributeTraits(groups=3)}
    ),
    load=load,
)
