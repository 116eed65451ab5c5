"""Read a column of text as numbers, with a decimal point or a decimal comma."""

import re

import numpy as np
import pandas as pd

from evengraph.arrays import Floats
from evengraph.datasets.custom.table import Column

_SPACES = " \u00a0\u202f'"  # What else may stand between thousands.


def has_numbers(column: Column) -> bool:
    return any((~np.isnan(values)).any() for values in _readings(column, None).values())


def read_numbers(column: Column, decimal: str | None, fix: str) -> Floats:
    """Return NaN for empty cells, and refuse any other text with the advice `fix`."""
    filled = (column.text != "").to_numpy(dtype=bool)
    readings = _readings(column, decimal)
    mark = min(readings, key=lambda mark: np.isnan(readings[mark]).sum())
    values = readings.pop(mark)
    column.refuse(
        filled & ~np.isfinite(values), f"is not a number with {mark!r} as the decimal mark. {fix}"
    )
    for other in readings.values():
        # A point alone is a decimal mark, except where semicolons hint at the other convention.
        doubtful = column.table.separator == ";" or column.text.str.contains(",").any()
        if doubtful and not np.isnan(other[filled]).any():
            column.refuse(
                filled & (other != values),
                "may have a decimal mark or a thousands mark. "
                'Say which mark is decimal with `decimal: "."` or `decimal: ","`.',
            )
    return values


def _readings(column: Column, decimal: str | None) -> dict[str, Floats]:
    """Read the column with each decimal mark that it may have."""
    if column.table.separator is None:
        return {".": _parse(column.text, ".", _SPACES)}
    thousands = {".": "," + _SPACES, ",": "." + _SPACES}
    return {mark: _parse(column.text, mark, thousands[mark]) for mark in decimal or ".,"}


def _parse(text: pd.Series, mark: str, thousands: str) -> Floats:
    point = re.escape(mark)
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{3}})+)"
    number = f"[-+−]?(?:{whole}(?:{point}[0-9]*)?|{point}[0-9]+)(?:[eE][-+]?[0-9]+)?"
    valid = text.str.fullmatch(number).to_numpy(dtype=bool)
    plain = text[valid].str.replace(f"[{thousands}]", "", regex=True)
    plain = plain.str.replace(mark, ".").str.replace("−", "-")
    values = np.full(len(text), np.nan)
    values[valid] = plain.to_numpy(dtype=object).astype(float)
    return values
