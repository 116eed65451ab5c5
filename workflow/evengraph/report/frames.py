"""The study's long tables: one row per value, per group rate, and per cell."""

import json
from collections.abc import Iterable, Mapping
from functools import reduce
from operator import or_
from typing import Any

import pandas as pd

from evengraph.errors import InputError
from evengraph.report.parquet import read_parquet, write_parquet
from evengraph.report.tables import write_csv
from evengraph.study.outputs import Outputs
from evengraph.study.products import Product, load_product

TEXT = "string"
CELL = {"dataset": TEXT, "task": TEXT, "method": TEXT, "seed": "int64"}
MEASURE = CELL | {"attribute": TEXT, "metric": TEXT}
COLUMNS = {
    "metrics": MEASURE | {"value": "float64", "note": TEXT},
    "groups": MEASURE | {"group": TEXT, "value": "float64", "count": "int64"},
    "runs": CELL
    | {"status": TEXT, "reason": TEXT, "params": TEXT}
    | {"fit_seconds": "float64", "peak_mb": "float64"}
    | {"config": TEXT, "data": TEXT, "code": TEXT, "libraries": TEXT},
}


def write_frames(cells: Iterable[Mapping[str, Any]], outputs: Outputs) -> None:
    rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in COLUMNS}
    for cell in cells:
        key = tuple(cell[column] for column in CELL)
        paths = [cell["path"], *cell["plugin_paths"]] if cell["path"] else []
        products = [load_product(path) for path in paths]
        _check_names(products)
        for product in products:
            rows["metrics"] += [key + row for row in product.value.values]
            rows["groups"] += [key + row for row in product.value.rates]
        params = json.dumps(cell["params"], sort_keys=True)
        facts = _facts(products, cell["config"]) if products else (None,) * 6
        rows["runs"].append((*key, cell["status"], cell["reason"], params, *facts))
    for name, columns in COLUMNS.items():
        frame = pd.DataFrame(rows[name], columns=list(columns)).astype(columns)
        write_parquet(frame, outputs.frame(name))
        write_csv(frame, outputs.frame(name, "csv"))


def read_frame(outputs: Outputs, name: str) -> pd.DataFrame:
    return read_parquet(outputs.frame(name))


def _facts(products: list[Product], config: str) -> tuple[float | str, ...]:
    """What a cell cost, and what it came from."""
    used = reduce(or_, (product.provenance for product in products))
    versions: dict[str, list[str]] = {}
    for name, version in (library.split("==") for library in used.libraries):
        versions.setdefault(name, []).append(version)
    libraries = {name: " and ".join(found) for name, found in versions.items()}
    sources = (json.dumps(each, sort_keys=True) for each in (used.data, used.code, libraries))
    return sum(products[0].fit_seconds.values()), products[0].peak_mb, config, *sources


def _check_names(products: list[Product]) -> None:
    """Only now are the names of the built-in measures known, with all their suffixes."""
    builtin, *plugins = [{row[1] for row in p.value.values} for p in products] or [set()]
    for name in builtin & set().union(*plugins):
        raise InputError(f"A plug-in declares the measure {name!r}, which is built in. Rename it.")
