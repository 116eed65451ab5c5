"""Table 2: the assortativity of the generated graphs, beside the printed values."""

import numpy as np
import pandas as pd

from evengraph.datasets.builtin.block_models import G1, G2, G3, G4, G5, G6, Params
from evengraph.metrics.mixing import assortativity
from evengraph.report.survey.printed import printed_table
from evengraph.report.tables import MISSING, Table, number

DRAWS = 50


def table2_frame() -> pd.DataFrame:
    rows = []
    for dataset in (G1, G2, G3, G4, G5, G6):
        graphs = [dataset.load({}, Params(seed=seed)) for seed in range(DRAWS)]
        values = [assortativity(graph, graph.attributes["A"]) for graph in graphs]
        structure = dataset.title.partition(": ")[2]
        rows.append((dataset.id, structure, np.mean(values), np.std(values, ddof=1)))
    ours = pd.DataFrame(rows, columns=["graph", "structure", "r_mean", "r_std"])
    return ours.merge(printed_table(2), on="graph")


def table2(frame: pd.DataFrame) -> Table:
    rows = [
        [
            r.graph.upper(),
            r.structure,
            _spread(r.r_mean, r.r_std),
            _spread(r.paper_r_mean, r.paper_r_std),
        ]
        for r in frame.itertuples()
    ]
    return Table(
        "Assortativity r of the generated graphs, as mean ± standard deviation.",
        ["Graph", "Structure", f"Ours, {DRAWS} draws", "Printed, 10 draws"],
        rows,
        text_columns=2,
        footnotes=[
            f"{r.graph.upper()}: {r.note}" for r in frame.dropna(subset="note").itertuples()
        ],
    )


def _spread(mean: float, deviation: float) -> str:
    return MISSING if pd.isna(mean) else f"{number(mean)} ± {number(deviation)}"
