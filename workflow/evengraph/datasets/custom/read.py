"""Read one table from a file of any supported format."""

import io
import zipfile
from collections.abc import Iterable
from itertools import islice
from os import PathLike, fspath
from typing import TypeAlias

import numpy as np
import pandas as pd

from evengraph.datasets.custom.delimited import Rows, read_delimited
from evengraph.datasets.custom.files import format_of, read_bytes, reading
from evengraph.datasets.custom.limits import check_size
from evengraph.datasets.custom.spelling import fold
from evengraph.datasets.custom.table import Table, as_text
from evengraph.errors import InputError

TITLE_ROWS = 30
UNSUPPORTED = {".xls", ".ods", ".json", ".jsonl", ".mtx", ".gexf", ".net", ".npy", ".npz", ".zip"}

TableSource: TypeAlias = str | PathLike[str] | pd.DataFrame


def table_from(source: TableSource, name: str, expected: Iterable[str] = ()) -> Table:
    """Read a file, or a frame that messages call `name`."""
    if isinstance(source, pd.DataFrame):
        return frame_table(name, source)
    if not isinstance(source, str | PathLike):
        raise InputError(f"{name} must be a path or a DataFrame, not a {type(source).__name__}.")
    return read_table(fspath(source), expected)


def read_table(path: str, expected: Iterable[str] = ()) -> Table:
    """Read CSV, TSV, a whitespace list, Parquet or xlsx, gzipped or not, with every cell as text.

    The header is the first row with the most `expected` names, or if no row has any, the first
    with more than one cell. What is above it is a title.
    """
    if is_parquet(path):
        return frame_table(path, read_parquet(path))
    return tabulate(path, *read_rows(path), expected)


def is_parquet(path: str) -> bool:
    return format_of(path) in (".parquet", ".pq")


def read_parquet(path: str) -> pd.DataFrame:
    from pyarrow import parquet

    with reading(path, "Parquet"):
        file = parquet.ParquetFile(io.BytesIO(read_bytes(path)))
        check_size(path, file.metadata.num_rows, "rows")
        check_size(path, file.metadata.num_rows * file.metadata.num_columns, "cells")
        # Arrow types keep long integers exact in a column with gaps.
        return file.read().to_pandas(types_mapper=pd.ArrowDtype)


def frame_table(name: str, frame: pd.DataFrame) -> Table:
    """Write a frame's cells as text. A named index comes first."""
    with reading(name, "a table"):
        frame = frame.reset_index(drop=not any(frame.index.names))
        cells = np.frompyfunc(as_text, 1, 1)(frame.astype(object).to_numpy(na_value=None))
    filled = np.flatnonzero((cells != "").any(axis=1))
    return Table(name, tuple(map(as_text, frame.columns)), cells[filled], filled + 1, unit="row")


def read_rows(path: str) -> tuple[Rows, str | None, list[str]]:
    """Return the rows of a text file or a workbook, the separator if any, and notes."""
    extension = format_of(path)
    if extension in UNSUPPORTED:
        raise InputError(f"{path}: {extension} files are not read. Save it as CSV or Parquet.")
    if extension == ".xlsx":
        rows, notes = _read_workbook(path)
        return rows, None, notes
    rows, separator, comments = read_delimited(path)
    return rows, separator, [f"Comment lines skipped in {path}: {comments:,}."] if comments else []


def _read_workbook(path: str) -> tuple[Rows, list[str]]:
    import openpyxl

    rows: Rows = {}
    with reading(path, "an Excel workbook"):
        file = io.BytesIO(read_bytes(path))
        unpacked = sum(part.file_size for part in zipfile.ZipFile(file).infolist())
        check_size(path, unpacked, "bytes, unpacked")
        sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
        sheets[0].reset_dimensions()  # Some writers state too small a range.
        for number, row in enumerate(sheets[0].values, start=1):
            if any(cells := tuple(map(as_text, row))):
                rows[number] = cells
    note = f"Only the first sheet of {path} was read: {sheets[0].title!r}."
    return rows, [note] if len(sheets) > 1 else []


def tabulate(
    path: str, rows: Rows, separator: str | None, notes: list[str], expected: Iterable[str] = ()
) -> Table:
    if not rows:
        raise InputError(f"{path} is empty. Export it again.")
    header_line = _find_header(rows, expected)
    titles = [rows.pop(line) for line in list(islice(rows, TITLE_ROWS)) if line < header_line]
    if titles:
        first = " ".join(filter(None, titles[0]))[:60]
        notes = [*notes, f"Title rows skipped in {path}: {len(titles)}, from {first!r}."]
    header = rows[header_line]
    width = len(header) if separator else max(map(len, rows.values()))
    check_size(path, width * len(rows), "cells")
    named = max(position for position, name in enumerate(header, start=1) if name)
    for line, row in rows.items():
        if len(row) == width:
            continue
        # In text, a row of another length may have its cells under the wrong names.
        if separator and (len(row) < named or any(row[width:])):
            raise InputError(
                f"{path}, line {line} has {len(row)} cells, but line {header_line} has {width}. "
                f"Give each row the same cells, put quotes round any that contain {separator!r}, "
                "and remove lines that are not data."
            )
        rows[line] = (row + ("",) * width)[:width]
    cells = np.array(list(rows.values()), dtype=object)
    margin = (cells != "").any(axis=0).argmax()
    return Table(
        path,
        header=tuple(cells[0, margin:]),
        cells=cells[1:, margin:],
        lines=np.array(list(rows))[1:],
        unit="line" if separator else "row",
        separator=separator,
        header_line=header_line,
        notes=tuple(notes),
    )


def _find_header(rows: Rows, expected: Iterable[str]) -> int:
    # A number may stand for a column's position, and would match rows of data.
    wanted = {fold(name) for name in expected if not name.isdigit()}

    def likeness(line: int) -> tuple[bool, int]:
        cells = rows[line]
        found = len(wanted.intersection(map(fold, cells)))
        unnamed_first = found > 0 and not cells[0]
        return sum(map(bool, cells)) > 1 or unnamed_first, found

    return max(islice(rows, TITLE_ROWS), key=likeness)
