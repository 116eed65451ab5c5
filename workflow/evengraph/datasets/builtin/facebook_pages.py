"""Verified Facebook pages that like each other."""

import json

from evengraph.columns import Categorical
from evengraph.datasets.declaration import Dataset, Files
from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.traits import AttributeTraits, Traits

EDGES = "facebook-p/facebook_edges.csv"
PAGES = "facebook-p/facebook_target.csv"
WORDS = "facebook-p/facebook.json"


def load(files: Files, params: Settings) -> Graph:
    from evengraph.datasets.published_formats import indicators, positions, text_columns

    ids, _, _, page_types = text_columns(files[PAGES], 4, ",", header=True).T
    words = json.loads(files[WORDS].read_bytes())
    return Graph.build(
        ids,
        positions(ids, text_columns(files[EDGES], 2, ",", header=True)),
        attributes={"page_type": Categorical.of(page_types)},
        features=indicators(words[page] for page in ids),
    )


FACEBOOK_P = Dataset(
    id="facebook-p",
    title="Facebook pages",
    citation="Rozemberczki, Allen and Sarkar 2021",
    params=Settings,
    files=(EDGES, PAGES, WORDS),
    traits=lambda _: Traits(
        nodes=22_470,
        edges=170_823,
        attributes={"page_type": AttributeTraits(groups=4)},
        features="complete",
    ),
    load=load,
)
