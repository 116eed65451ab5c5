"""The study's long tables: one row per value, per group rate, and per cell."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from evengraph.report.tables import write_csv
from evengraph.storage import atomic
from evengraph.study.outputs import Outputs
from evengraph.study.products import load_product

TEXT = "string"
CELL = {"dataset": TEXT, "task": TEXT, "method": TEXT, "seed": "int64"}
MEASURE = CELL | {"attribute": TEXT, "metric": TEXT}
COLUMNS = {
    "metrics": MEASURE | {"value": "float64", "note": TEXT},
    "groups": MEASURE | {"group": TEXT, "value": "float64", "count": "int64"},
    "runs": CELL
    | {"status": TEXT, "reason": TEXT, "params": TEXT}
    | {"fit_seconds": "float64", "peak_mb": "float64"},
}


def write_frames(cells: Iterable[Mapping[str, Any]], outputs: Outputs) -> None:
    rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in COLUMNS}
    for cell in cells:
        key = tuple(cell[column] for column in CELL)
        costs: tuple[float | None, float | None] = (None, None)
        if cell["path"]:
            product = load_product(cell["path"])
            rows["metrics"] += [key + row for row in product.value.values]
            rows["groups"] += [key + row for row in product.value.rates]
            costs = (sum(product.fit_seconds.values()), product.peak_mb)
        params = json.dumps(cell["params"], sort_keys=True)
        rows["runs"].append((*key, cell["status"], cell["reason"], params, *costs))
    for name, columns in COLUMNS.items():
        frame = pd.DataFrame(rows[name], columns=list(columns)).astype(columns)
        with atomic(outputs.frame(name)) as scratch:
            frame.to_parquet(scratch, index=False)
        write_csv(frame, outputs.frame(name, "csv"))


def read_frame(outputs: Outputs, name: str) -> pd.DataFrame:
    return pd.read_parquet(outputs.frame(name))
