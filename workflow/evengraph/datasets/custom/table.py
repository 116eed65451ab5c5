"""A user's table as text, with what is needed to say where a value came from."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evengraph.arrays import Bools, Ints
from evengraph.datasets.custom.limits import check_size
from evengraph.datasets.custom.spelling import fold
from evengraph.errors import InputError, unknown

# A spreadsheet rounds a long id to this form, after which different ids can coincide.
_ROUNDED_ID = r"\d(?:[.,]\d+)?[eE]\+(?:1[1-9]|[2-9]\d)"


def as_text(value: Any) -> str:
    """Write a cell of a typed format as a clean CSV file would have it."""
    if value is None or value != value:
        return ""
    text = str(value).strip()
    return text.removesuffix(".0") if isinstance(value, float | np.floating) else text


@dataclass(frozen=True, eq=False)
class Column:
    table: "Table"
    position: int
    text: pd.Series

    @property
    def name(self) -> str:
        return self.table.names[self.position]

    @property
    def where(self) -> str:
        return f"{self.table.path}, column {self.name!r}"

    def refuse(self, wrong: Bools | pd.Series, problem: str) -> None:
        """Raise if any row is `wrong`, with a message that continues from its first value."""
        rows = np.flatnonzero(np.asarray(wrong, dtype=bool))
        if len(rows):
            value = self.text.iloc[rows[0]]
            shown = repr(value[:60]) if value else "an empty cell"
            place = f"{self.table.path}, {self.table.unit} {self.table.lines[rows[0]]}"
            raise InputError(f"{place}, column {self.name!r}: {shown} {problem}")


@dataclass(frozen=True, eq=False)
class Table:
    path: str
    header: tuple[str, ...]
    """Empty text for a column without a name."""
    cells: NDArray[np.object_]
    """Stripped strings, shape (rows, columns)."""
    lines: Ints
    """Where each row is in the file, counted in `unit`."""
    unit: str = "line"
    separator: str | None = None
    """None if the format has typed cells."""
    header_line: int | None = None
    """None if the header can't be a row of data."""
    notes: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        """The header, where a column without a name goes by its number, from 1."""
        return [name or str(number) for number, name in enumerate(self.header, start=1)]

    def has(self, name: str) -> bool:
        return fold(name) in map(fold, self.names)

    def column(self, name: str) -> Column:
        """Find a column by its name, or failing that by its number."""
        found = [i for i, other in enumerate(self.names) if fold(other) == fold(name)]
        if not found and name.isdecimal() and 1 <= int(name) <= len(self.header):
            return self.column_at(int(name) - 1)
        if not found:
            raise InputError(f"{self.path}: {unknown('column', name, self.names)}")
        if len(found) > 1:
            raise InputError(f"{self.path} has {len(found)} columns named {name!r}. Keep one.")
        return self.column_at(found[0])

    def column_at(self, position: int) -> Column:
        return Column(self, position, pd.Series(self.cells[:, position], dtype="string[pyarrow]"))

    def ids(self, name: str | None, default: int = 0, key: str = "id") -> Column:
        """Return the id column `name`, or else the one at `default`. `key` is what names it."""
        if name is None and default >= len(self.header):
            raise InputError(
                f"{self.path} has only one column, {self.names[0]!r}. Separate the columns "
                "with commas, semicolons, tabs or spaces."
            )
        column = self.column_at(default) if name is None else self.column(name)
        # An accent can be stored in two ways that look the same, as macOS and Windows do.
        ids = column.text.str.normalize("NFC")
        column = replace(column, text=ids)
        if name is None and any(self.header) and self._counts_rows(column):
            raise InputError(
                f"{self.path}: column {column.name} has no name, so it may hold row numbers, "
                f"not ids. Name the id column with `{key}`: one of {', '.join(self.names)}."
            )
        column.refuse(ids == "", "is no id. Fill it in, or remove the row.")
        column.refuse(
            ids.str.fullmatch(_ROUNDED_ID),
            "is an id that a spreadsheet has rounded. Export the ids again, as text.",
        )
        check_size(column.where, ids.str.len().to_numpy(int).max(initial=0), "characters in an id")
        return column

    def unique_ids(self, name: str | None, key: str = "id") -> Column:
        column = self.ids(name, key=key)
        column.refuse(
            column.text.duplicated(),
            f"is the id of an earlier row too. Keep one row per id, or name the ids with `{key}`.",
        )
        return column

    def without_header(self) -> Self:
        """Return the table in which the header is the first row of data."""
        return replace(
            self,
            header=("",) * len(self.header),
            cells=np.vstack([np.array(self.header, dtype=object), self.cells]),
            lines=np.concatenate([np.array([self.header_line]), self.lines]),
            header_line=None,
        )

    def _counts_rows(self, column: Column) -> bool:
        """Recognise the row numbers that pandas and R write before the first column."""
        return not self.header[column.position] and bool(column.text.str.isdigit().all())
