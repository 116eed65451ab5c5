"""Two regional samples of Pokec, a Slovak social network. Not yet run on the real files."""

from functools import partial

import numpy as np

from evengraph.columns import Attribute, Continuous, Label
from evengraph.datasets.declaration import Counts, Dataset, Direction, Files, Unpinned
from evengraph.graph import Graph
from evengraph.traits import AttributeTraits, Traits

LABEL = "I_am_working_in_field"


class Params(Direction, Unpinned):
    pass


def load(users_file: str, arcs_file: str, files: Files, params: Params) -> Graph:
    import pandas as pd

    from evengraph.datasets.published_formats import named_groups, positions, text_columns

    users = pd.read_csv(files[users_file], dtype={"user_id": str})
    # Any whole number in this table may be written as a float.
    ids = users.pop("user_id").str.removesuffix(".0").to_numpy(dtype=np.str_)
    codes = {-1: None, 0: "0", 1: "1"}
    attributes: dict[str, Attribute] = {
        "region": named_groups(users["region"].fillna(-1), codes),
        "gender": named_groups(users["gender"].fillna(-1), codes),
        "AGE": Continuous(users["AGE"].where(users["AGE"] > 0).to_numpy(dtype=float)),
    }
    # As in FairGNN: a negative field is unlabelled, and those above 1 join class 1.
    field = named_groups(np.sign(users[LABEL].fillna(-1)), codes)
    return Graph.build(
        ids,
        positions(ids, text_columns(files[arcs_file], 2)),
        directed=params.directed,
        attributes=attributes,
        features=users.drop(columns=[*attributes, LABEL]).to_numpy(dtype=float),
        label=Label.from_classes(LABEL, field, positive="1"),
    )


def _declare(id: str, stem: str, nodes: tuple[int, int], edges: int, arcs: int) -> Dataset[Params]:
    files = f"{id}/{stem}.csv", f"{id}/{stem}_relationship.txt"
    return Dataset(
        id=id,
        title=id.capitalize(),
        citation="Takac and Zabovsky 2012; Dai and Wang 2021",
        params=Params,
        files=files,
        traits=lambda params: Traits(
            nodes=nodes[0],
            edges=arcs if params.directed else edges,
            attributes={
                "region": AttributeTraits(groups=2),
                "gender": AttributeTraits(groups=2),
                "AGE": AttributeTraits(groups=None, missing=True),
            },
            label=LABEL,
            classes=2,
            features="complete",
            directed=params.directed,
        ),
        load=partial(load, *files),
        published_counts=lambda _: Counts(nodes, (edges, edges)),
    )


# UGE's node table for Pokec-z has 67,796 rows, and the survey prints one more.
POKEC_Z = _declare("pokec-z", "region_job", (67_796, 67_797), edges=617_958, arcs=882_765)
POKEC_N = _declare("pokec-n", "region_job_2", (66_569, 66_569), edges=517_047, arcs=729_129)
