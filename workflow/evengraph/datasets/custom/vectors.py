"""Read an embedding as ids and vectors. A row is never matched to a node by its position."""

import io
from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from evengraph.arrays import Floats
from evengraph.datasets.custom.delimited import Rows
from evengraph.datasets.custom.files import format_of, read_bytes, read_text, reading
from evengraph.datasets.custom.limits import check_size
from evengraph.datasets.custom.lookup import End, Lookup
from evengraph.datasets.custom.numbers import read_numbers
from evengraph.datasets.custom.objects import plain_list
from evengraph.datasets.custom.read import (
    TableSource,
    frame_table,
    is_parquet,
    read_parquet,
    read_rows,
    tabulate,
)
from evengraph.datasets.custom.spelling import fold
from evengraph.datasets.custom.table import Column, Table, as_text
from evengraph.errors import InputError

VectorSource: TypeAlias = TableSource | tuple[Any, Any] | Mapping[Any, Any]
"""A file or a table with ids, a pair of ids and an array, or a mapping from id to vector."""

ID_NAMES = ("id", "ids", "node", "node_id", "nodeid", "user", "user_id", "item", "item_id")
LARGEST = 1e30
"""The tree attacker works in single precision."""
_NUMBER = r"[-+−]?[\d.,]*\d[.,]?(?:[eE][-+]?\d+)?"


def read_vectors(
    source: VectorSource, name: str, lookup: Lookup, end: End
) -> tuple[Column, Floats]:
    """Return the ids and their vectors. Messages call data in memory `name`."""
    if isinstance(source, Mapping):
        ids, vectors = _paired(name, list(source), [_array(name, row) for row in source.values()])
    elif isinstance(source, tuple) and len(source) == 2:
        ids, vectors = _paired(name, *source)
    elif isinstance(source, pd.DataFrame):
        ids, vectors = _from_frame(name, source, lookup)
    elif not isinstance(source, str | PathLike) or format_of(name := fspath(source)) == ".npy":
        raise InputError(
            f"{name} does not say which node each row belongs to. List the ids in the order of "
            f"the rows: with --{'item-' * end}embedding-ids, or in Python as (ids, array)."
        )
    elif is_parquet(name):
        ids, vectors = _from_frame(name, read_parquet(name), lookup)
    else:
        ids, vectors = _from_text(name, lookup, end)
    check_size(name, vectors.shape[1], "numbers in a vector")
    ids.refuse(
        ~(np.abs(vectors) <= LARGEST).all(axis=1),
        f"has a vector with a value that is missing, infinite or over {LARGEST:g}. "
        "Correct it, or remove the row.",
    )
    return ids, vectors


def _paired(name: str, ids: Any, values: Any) -> tuple[Column, Floats]:
    if isinstance(values, str | PathLike):
        name = fspath(values)
        with reading(name, "a NumPy array of numbers"):
            values = np.lib.format.read_array(io.BytesIO(read_bytes(name)), allow_pickle=False)
    vectors = _array(name, values)
    if vectors.ndim != 2 or not vectors.size:
        raise InputError(
            f"{name} needs one row of numbers per node, but has shape {vectors.shape}."
        )
    if isinstance(ids, str | PathLike):
        listed = _read_id_list(fspath(ids), len(vectors))
    else:
        listed = _id_column(name, plain_list(ids))
    if len(listed.text) != len(vectors):
        raise InputError(
            f"{name} has {len(vectors):,} rows, but {len(listed.text):,} ids are listed. "
            "List one id for each row, in the same order."
        )
    return listed, vectors


def _array(name: str, values: Any) -> Floats:
    with reading(name, "rows of real numbers, all of one length"):
        # A PyTorch tensor may track gradients, or be on a GPU.
        array = np.asarray(values.detach().cpu().double() if hasattr(values, "detach") else values)
        return array.astype(float, casting="unsafe" if array.dtype == object else "same_kind")


def _id_column(name: str, ids: Iterable[Any], lines: Iterable[int] | None = None) -> Column:
    cells = np.array([as_text(value) for value in ids], dtype=object)[:, None]
    places = np.arange(len(cells)) + 1 if lines is None else np.array(list(lines))
    return Table(name, ("id",), cells, places, "row" if lines is None else "line").unique_ids(None)


def _read_id_list(path: str, rows: int) -> Column:
    """One id to a line, so that an id may hold spaces and commas."""
    lines = enumerate(map(str.strip, read_text(path).split("\n")), start=1)
    ids = [(line, text.removeprefix('"').removesuffix('"')) for line, text in lines if text]
    if ids and fold(ids[0][1]) in ID_NAMES and len(ids) > rows:
        del ids[0]
    return _id_column(path, (text for _, text in ids), (line for line, _ in ids))


def _from_frame(name: str, frame: pd.DataFrame, lookup: Lookup) -> tuple[Column, Floats]:
    if any(frame.index.names) or _labels_rows(frame):
        with reading(name, "a table"):
            frame = frame.reset_index()
    position = _id_position(name, list(map(as_text, frame.columns)), lookup)
    ids = frame_table(name, frame.iloc[:, [position]].reset_index(drop=True))
    if len(ids.cells) < len(frame):
        raise InputError(f"{name} has a row without an id. Fill it in, or remove the row.")
    values = frame.iloc[:, np.arange(frame.shape[1]) != position]
    if values.shape[1] == 1:
        vectors = _array(name, values.iloc[:, 0].tolist())  # Each cell may hold a whole vector.
    else:
        with reading(name, "ids and numbers"):
            vectors = values.to_numpy(dtype=float, na_value=np.nan)
    return ids.unique_ids(None), vectors if vectors.ndim == 2 else vectors[:, None]


def _labels_rows(frame: pd.DataFrame) -> bool:
    """An index without a name holds the ids if it is no mere count, and no column could."""
    fractions = (
        pd.api.types.is_float_dtype(column) and (column.astype(float) % 1 != 0).any()
        for _, column in frame.iloc[:, :1].items()
    )
    has_id = any(fold(as_text(column)) in ID_NAMES for column in frame.columns)
    return not isinstance(frame.index, pd.RangeIndex) and any(fractions) and not has_id


def _from_text(path: str, lookup: Lookup, end: End) -> tuple[Column, Floats]:
    rows, separator, notes = read_rows(path)
    counted = _drop_counts(path, rows)
    table = tabulate(path, rows, separator, notes)
    lookup.notes.extend(table.notes)
    if counted or not _has_header(table, lookup.ids(end)):
        table = table.without_header()
    position = _id_position(path, table.header, lookup)
    if table.header_line and not table.header[0] and table.column_at(0).text.str.isdigit().all():
        raise InputError(
            f"{path}: the first column has no name, so it may hold row numbers, not ids. "
            "If they are the ids, name it id. If not, remove it."
        )
    ids = table.unique_ids(table.names[position])
    columns = [table.column_at(at) for at in range(len(table.header)) if at != position]
    # A separator at the end of each line makes an empty column without a name.
    columns = [c for c in columns if table.header[c.position] or (c.text != "").any()]
    if not (columns and len(table.cells)):
        raise InputError(f"{path} has no vectors below its header. Export it again.")
    fix = "An embedding has one column of ids, and otherwise numbers."
    return ids, np.column_stack([read_numbers(column, lookup.decimal, fix) for column in columns])


def _drop_counts(path: str, rows: Rows) -> bool:
    """Remove word2vec's first line, which counts the rows and the dimensions."""
    if len(rows) < 2:
        return False
    (line, first), (_, second) = (item for item, _ in zip(rows.items(), range(2), strict=False))
    if len(first) != 2 or not all(map(str.isdecimal, first)):
        return False
    count, width = map(int, first)
    stated, found = (count, width), (len(rows) - 1, len(second) - second.count("") - 1)
    if stated != found and len(second) == 2:
        return False  # It is a node with a vector of one number.
    if stated != found:
        raise InputError(
            f"{path} announces {count:,} vectors of {width:,} numbers, but has {found[0]:,}, and "
            f"the first has {found[1]:,}. It may be cut short, or have ids that hold a space or "
            "start with # or %. Export it again, as CSV."
        )
    del rows[line]
    return True


def _has_header(table: Table, ids: pd.Index) -> bool:
    first, *rest = table.header
    if first in ids and fold(first) not in ID_NAMES:
        if first == "0" and rest == [str(n + 1) for n in range(len(rest))] and len(rest) > 1:
            return bool((table.cells[:, 0] == "0").any())  # Columns that pandas numbered.
        return False
    values = pd.Series([cell for cell in rest if cell], dtype=object)
    counting = [[str(start + n) for n in range(len(values))] for start in (0, 1)]
    named = fold(first) in ("", *ID_NAMES) or values.tolist() in counting
    return named or not values.str.fullmatch(_NUMBER).all()


def _id_position(name: str, header: Iterable[str], lookup: Lookup) -> int:
    columns = list(map(fold, header))
    if len(columns) < 2:
        raise InputError(f"{name} needs a column of ids, and columns of numbers beside it.")
    for attribute in lookup.graph.attributes:
        if fold(attribute) in columns:
            raise InputError(f"{name} has the attribute {attribute!r} as a column. Remove it.")
    named = [position for position, column in enumerate(columns) if column in ID_NAMES]
    if len(named) > 1:
        raise InputError(f"{name} has {len(named)} columns named like ids. Keep one.")
    if named and named[0] and columns[0] in ("index", "unnamed: 0"):
        raise InputError(f"{name} starts with a column of row numbers. Remove it.")
    return named[0] if named else 0
