"""Read a column that splits rows: the names of their parts, or their times."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from evengraph.arrays import Floats, Ints
from evengraph.datasets.custom.numbers import read_numbers
from evengraph.datasets.custom.spelling import fold
from evengraph.datasets.custom.table import Column
from evengraph.errors import InputError

NO_PART = -1
SYNONYMS = {"training": "train", "valid": "validation", "val": "validation", "testing": "test"}
_DATE = r"\d{4}[-/]\d\d[-/]\d\d"
_ZONE = r":\d\d(?:[.,]\d+)? ?(?:Z|[-+]\d\d(?::?\d\d)?)$"


def read_parts(column: Column, names: Sequence[str]) -> Ints:
    """Each row's position in `names`, or NO_PART if its cell is empty."""
    code = {name: number for number, name in enumerate(names)} | {"": NO_PART}
    found = {text: code.get(SYNONYMS.get(fold(text), fold(text))) for text in column.text.unique()}
    parts = column.text.map(found)
    column.refuse(parts.isna(), f"is none of {', '.join(names)}.")
    return parts.to_numpy(dtype=int)


def read_times(column: Column, decimal: str | None) -> Floats:
    """Numbers in the order of time, and NaN for an empty cell."""
    fix = "Write all times as numbers, or all as in 2024-01-31 or 2024-01-31 18:30:00."
    filled, dated = column.text != "", column.text.str.match(_DATE)
    if not dated.any():
        return read_numbers(column, decimal, fix)
    times = pd.to_datetime(column.text.where(dated), format="ISO8601", utc=True, errors="coerce")
    column.refuse(filled & times.isna(), f"is no date. {fix}")
    if (zoned := column.text.str.contains(_ZONE)).any():
        column.refuse(filled & ~zoned, "has no time zone, though other rows have. Give all one.")
    return times.rank(method="dense").to_numpy(dtype=float)


def parts_by_time(times: Floats, shares: Sequence[float], where: str) -> Ints:
    """Cut as near to the shares as equal times allow: those always stay together."""
    _, moment, counts = np.unique(times, return_inverse=True, return_counts=True)
    middles = (np.cumsum(counts) - counts / 2) / len(times)
    parts = np.searchsorted(np.cumsum(shares)[:-1], middles, side="right")[moment]
    if len(np.unique(parts)) < np.count_nonzero(shares):
        raise InputError(
            f"{where} has too few different times, or too many rows at one, to fill "
            f"{np.count_nonzero(shares)} parts. Change the shares, or name each row's `part`."
        )
    return parts
