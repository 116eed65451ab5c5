"""Find a cell in stored results, and say how a second run of it differs from the first."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from evengraph.errors import InputError, unknown
from evengraph.report.frames import read_frame
from evengraph.study.outputs import Outputs


@dataclass(frozen=True, eq=False)
class StoredCell:
    run: pd.Series
    values: pd.Series
    """By attribute and metric."""

    @classmethod
    def find(cls, folder: str, wanted: Mapping[str, object]) -> Self:
        """`wanted` may leave a column as None, if only one cell fits the rest."""
        outputs = Outputs(folder)
        if not Path(outputs.frame("runs")).is_file():
            raise InputError(f"There is no {outputs.frame('runs')}. Name a study's `results`.")
        runs, metrics = read_frame(outputs, "runs"), read_frame(outputs, "metrics")
        for column, value in wanted.items():
            choices = runs[column].astype(str)
            if value is not None:
                if str(value) not in set(choices):
                    raise InputError(unknown(column, str(value), choices.unique()))
                runs = runs[choices == str(value)]
        for column in wanted:
            if runs[column].nunique() > 1:
                choices = ", ".join(runs[column].astype(str).unique())
                raise InputError(f"Several cells fit. Choose a `{column}` from: {choices}.")
            metrics = metrics[metrics[column] == runs[column].iloc[0]]
        run = runs.iloc[0]
        if run["status"] != "ok":
            raise InputError(f"That cell has no results: it is {run['status']}. {run['reason']}")
        return cls(
            run, metrics.fillna({"attribute": ""}).set_index(["attribute", "metric"])["value"]
        )

    @property
    def config(self) -> dict[str, Any]:
        return json.loads(self.run["config"])


def changed_sources(old: StoredCell, new: StoredCell) -> dict[str, list[str]]:
    """What differs in the data, the code, the libraries and the settings."""
    found = {}
    for column in ("data", "code", "libraries", "config"):
        before, after = (_flat(json.loads(cell.run[column])) for cell in (old, new))
        names = [name for name in before | after if before.get(name) != after.get(name)]
        if column in ("libraries", "config"):
            names = [f"{name} ({before.get(name)} → {after.get(name)})" for name in names]
        found[column] = names
    return found


def changed_values(old: StoredCell, new: StoredCell, tolerance: float) -> Iterator[str]:
    """Of the stored values, largest change first. A measure that was added since is no change."""
    again = new.values.reindex(old.values.index)
    same = np.isclose(old.values, again, rtol=0, atol=tolerance, equal_nan=True)
    same &= old.values.index.isin(new.values.index)
    changes = (again - old.values).abs()[~same].sort_values(ascending=False)
    for attribute, metric in changes.index:
        key, name = (attribute, metric), f"{metric} by {attribute}" if attribute else metric
        yield f"{name}: {old.values[key]} → {new.values.get(key, 'not measured')}"


def _flat(nested: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in nested.items():
        name = prefix + key
        flat |= _flat(value, f"{name}.") if isinstance(value, dict) else {name: value}
    return flat
