"""One ego network of Google+, without the ego. Not yet run on the real file."""

from io import BytesIO

import numpy as np
from pydantic import Field

from evengraph.datasets.declaration import Counts, Dataset, Direction, Files, Unpinned
from evengraph.graph import Graph
from evengraph.traits import AttributeTraits, Traits

ARCHIVE = "google-plus/gplus.tar.gz"
PYGDEBIAS_EGO = "111058843129764709244"
NODES, EDGES = 3_601, 290_468
# PyGDebias doesn't say if it counts the ego, nor if a mutual pair is one edge or two.
PYGDEBIAS_COUNTS = Counts(nodes=(NODES - 1, NODES), edges=(EDGES // 2, EDGES))


class Params(Direction, Unpinned):
    ego: str = Field(PYGDEBIAS_EGO, pattern=r"^\d+$")


def load(files: Files, params: Params) -> Graph:
    from evengraph.datasets.ego_networks import read_profiles, split_gender
    from evengraph.datasets.published_formats import positions, tar_members, text_columns

    wanted = [f"{params.ego}.{kind}" for kind in ("edges", "feat", "featnames")]
    members = tar_members(files[ARCHIVE], lambda name: name in wanted)
    if not members:
        raise ValueError(f"it has no ego {params.ego}; set `ego` to the name of an .edges file")
    arcs, rows, column_names = (members[name] for name in wanted)
    profiles = read_profiles(rows, column_names)
    ids = np.array(list(profiles))
    gender, features = split_gender(profiles.values(), "gender:")
    return Graph.build(
        ids,
        positions(ids, text_columns(BytesIO(arcs), 2)),
        directed=params.directed,
        attributes={"gender": gender},
        features=features,
        notes=(f"The network of ego {params.ego}, who is not in it.",),
    )


GOOGLE_PLUS = Dataset(
    id="google-plus",
    title="Google+ ego network",
    citation="McAuley and Leskovec 2012",
    params=Params,
    files=(ARCHIVE,),
    traits=lambda params: Traits(
        nodes=NODES,
        edges=EDGES,
        attributes={"gender": AttributeTraits(groups=3, missing=True)},
        features="complete",
        directed=params.directed,
    ),
    load=load,
    published_counts=lambda params: PYGDEBIAS_COUNTS if params.ego == PYGDEBIAS_EGO else None,
)
