"""NIFTY's three tables of people, in which an edge joins similar rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import Label
from evengraph.datasets.declaration import Dataset, Direction, Files
from evengraph.graph import Graph
from evengraph.traits import AttributeTraits, Traits

if TYPE_CHECKING:
    import pandas as pd

GERMAN_TABLE, GERMAN_ARCS = "german/german.csv", "german/german_edges.txt"
BAIL_TABLE, BAIL_ARCS = "bail/bail.csv", "bail/bail.zip"
CREDIT_TABLE = "credit/credit.csv"
CITATION = "Agarwal, Lakkaraju and Zitnik 2021"


class BailParams(Direction):
    keep_time: bool = False
    """Keep the feature TIME, as NIFTY does, though it gives the label away."""


@dataclass(frozen=True)
class Columns:
    attribute: str
    groups: Mapping[Any, str]
    label: str
    classes: Mapping[int, str]
    favourable: int

    def graph(
        self,
        table: "pd.DataFrame",
        arcs: Ints,
        params: Direction,
        unused: Sequence[str],
        note: str,
    ) -> Graph:
        from evengraph.datasets.published_formats import named_groups

        classes = named_groups(table[self.label], self.classes)
        return Graph.build(
            np.arange(len(table)).astype(str),
            arcs,
            directed=params.directed,
            attributes={self.attribute: named_groups(table[self.attribute], self.groups)},
            features=table.drop(columns=[self.attribute, self.label, *unused]).to_numpy(float),
            label=Label.from_classes(self.label, classes, self.classes[self.favourable]),
            notes=(note,),
        )

    def traits(self, params: Direction, nodes: int, edges: int, arcs: int) -> Traits:
        return Traits(
            nodes=nodes,
            edges=arcs if params.directed else edges,
            attributes={self.attribute: AttributeTraits(groups=2)},
            label=self.label,
            classes=2,
            features="complete",
            directed=params.directed,
        )


GERMAN_COLUMNS = Columns(
    "Gender", {"Female": "female", "Male": "male"}, "GoodCustomer", {-1: "bad", 1: "good"}, 1
)
# The favourable outcome is the 0 here, although NIFTY's measures take 1 as positive.
BAIL_COLUMNS = Columns(
    "WHITE", {0: "not white", 1: "white"}, "RECID", {0: "no recidivism", 1: "recidivism"}, 0
)
CREDIT_COLUMNS = Columns(
    "Age",
    {0: "0", 1: "1"},
    "NoDefaultNextMonth",
    {0: "default", 1: "no default"},
    1,
)


def load_german(files: Files, params: Direction) -> Graph:
    import pandas as pd

    return GERMAN_COLUMNS.graph(
        pd.read_csv(files[GERMAN_TABLE]),
        np.loadtxt(files[GERMAN_ARCS]).astype(int),  # Row numbers, written as floats.
        params,
        unused=["PurposeOfLoan", "OtherLoansAtStore"],
        note="The edges were computed from the features and Gender.",
    )


def load_bail(files: Files, params: BailParams) -> Graph:
    import pandas as pd

    with ZipFile(files[BAIL_ARCS]) as archive, archive.open("bail/bail_edges.txt") as arcs:
        return BAIL_COLUMNS.graph(
            pd.read_csv(files[BAIL_TABLE]),
            np.loadtxt(arcs).astype(int),
            params,
            unused=[] if params.keep_time else ["TIME"],
            note="The edges were computed from the features, WHITE and TIME. "
            "TIME gives the label away, so the edges carry much of the label too.",
        )


def load_credit(files: Files, params: Direction) -> Graph:
    import pandas as pd

    table = pd.read_csv(files[CREDIT_TABLE])
    compared = table.drop(columns=[CREDIT_COLUMNS.label, "Single"]).to_numpy(float)
    return CREDIT_COLUMNS.graph(
        table,
        similarity_arcs(compared, threshold=0.7),
        params,
        unused=["Single"],
        note="The edges were rebuilt from the features and Age, by NIFTY's rule.",
    )


def similarity_arcs(points: Floats, threshold: float) -> Ints:
    """Point each row at those more similar to it than `threshold` times its most similar one.

    Similarity is 1 / (1 + distance).
    """
    from scipy.spatial import KDTree

    tree = KDTree(points)
    distances, _ = tree.query(points, k=2)
    least_similarity = threshold * (1 / (1 + distances[:, 1]))
    # Whole-number features put pairs exactly on the limit, so search wider and then test exactly.
    near = tree.query_ball_point(points, 1 / least_similarity - 1 + 1e-6)
    sources = np.repeat(np.arange(len(points)), [len(targets) for targets in near])
    targets = np.concatenate(near)
    similarity = 1 / (1 + np.linalg.norm(points[sources] - points[targets], axis=1))
    joined = (similarity > least_similarity[sources]) & (sources != targets)
    return np.column_stack([sources, targets])[joined]


GERMAN = Dataset(
    id="german",
    title="German credit",
    citation=CITATION,
    params=Direction,
    files=(GERMAN_TABLE, GERMAN_ARCS),
    traits=lambda params: GERMAN_COLUMNS.traits(params, 1_000, edges=21_742, arcs=24_970),
    load=load_german,
)

BAIL = Dataset(
    id="bail",
    title="Recidivism",
    citation=CITATION,
    params=BailParams,
    files=(BAIL_TABLE, BAIL_ARCS),
    traits=lambda params: BAIL_COLUMNS.traits(params, 18_876, edges=311_870, arcs=403_977),
    load=load_bail,
)

CREDIT = Dataset(
    id="credit",
    title="Credit card defaults",
    citation=CITATION,
    params=Direction,
    files=(CREDIT_TABLE,),
    traits=lambda params: CREDIT_COLUMNS.traits(params, 30_000, edges=137_377, arcs=200_526),
    load=load_credit,
)
