"""Turn the columns of the node and item tables into attributes, a label and features."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats
from evengraph.columns import Attribute, Categorical, Continuous, Label, Outcome
from evengraph.datasets.custom.groups import list_groups, make_label, read_groups
from evengraph.datasets.custom.limits import check_size
from evengraph.datasets.custom.numbers import has_numbers, read_numbers
from evengraph.datasets.custom.sides import Side
from evengraph.datasets.custom.spec import CustomDataset
from evengraph.datasets.custom.spelling import fold
from evengraph.datasets.custom.table import Column
from evengraph.errors import InputError, unknown

MISSING_FIX = "Correct it, or if it marks an unknown value, list it in `missing`."


class Part(NamedTuple):
    """One side's share of a column, with the markers of unknown values emptied."""

    column: Column
    start: int
    """The side's first node. The column's rows belong to the nodes from there on."""
    size: int
    """The number of nodes of the side, including those that the table lacks."""


@dataclass
class NodeColumns:
    """Reads columns for the nodes of `sides`, one side after the other, and collects notes."""

    sides: Sequence[Side]
    spec: CustomDataset
    notes: list[str] = field(default_factory=list)

    @property
    def n_nodes(self) -> int:
        return sum(len(side.ids) for side in self.sides)

    def attributes(self) -> dict[str, Attribute]:
        return {name: self._attribute(name) for name in self.spec.sensitive}

    def label(self, attributes: dict[str, Attribute]) -> Label | None:
        if not self.spec.label:
            return None
        name = self._as_attribute(self.spec.label)
        classes = attributes.get(name)
        parts = self._parts(name)
        if not isinstance(classes, Categorical):
            classes = self._groups(name, parts, "A label needs classes: bin its values.")
        label = make_label(name, classes, self.spec.positive, _where(parts))
        if label.positive is not None:
            self.notes.append(f"The favourable class of {name} is {label.names[label.positive]!r}.")
        return label

    def outcome(self, attributes: dict[str, Attribute]) -> Outcome | None:
        if not self.spec.outcome:
            return None
        name = self._as_attribute(self.spec.outcome)
        numbers = attributes.get(name)
        if not isinstance(numbers, Continuous):
            numbers = self._quantity(name, self._parts(name))
        return Outcome(numbers.values, name)

    def features(self) -> sparse.csr_array | None:
        blocks = []
        for name in self.spec.features:
            if fold(name) in map(fold, self.spec.sensitive):
                self.notes.append(f"Left out of the features, since it is sensitive: {name}.")
                continue
            parts = self._parts(name)
            self._count_unknown(name, parts)
            blocks += [self._feature(name, part) for part in parts]
        return sparse.hstack(blocks, format="csr") if blocks else None

    def _as_attribute(self, name: str) -> str:
        """The name as `sensitive` spells it, if it is there."""
        return next((listed for listed in self.spec.sensitive if fold(listed) == fold(name)), name)

    def _attribute(self, name: str) -> Attribute:
        parts = self._parts(name)
        if fold(name) not in map(fold, self.spec.continuous):
            return self._groups(name, parts, "If it is a quantity, list it in `continuous`.")
        return self._quantity(name, parts)

    def _quantity(self, name: str, parts: Sequence[Part]) -> Continuous:
        values = np.full(self.n_nodes, np.nan)
        for part in parts:
            values[part.start : part.start + part.size] = self._numbers(part)
        if np.nanmin(values) == np.nanmax(values):
            raise InputError(f"{_where(parts)} has one value only. Choose a column that varies.")
        self._count_unknown(name, parts)
        return Continuous(values)

    def _groups(self, name: str, parts: Sequence[Part], fix: str) -> Categorical:
        values = [""] * self.n_nodes
        for column, start, _ in parts:
            values[start : start + len(column.text)] = column.text.tolist()
        groups = self._merge_spellings(name, values, _where(parts), fix)
        if len(groups.names) == 1:
            raise InputError(
                f"{_where(parts)} has one group only, {list_groups(groups)}, so there is nothing "
                "to compare. Choose another column, or check `missing`."
            )
        self.notes.append(f"Values of {name}: {list_groups(groups)}.")
        self._count_unknown(name, parts)
        return groups

    def _feature(self, name: str, part: Part) -> sparse.coo_array:
        if has_numbers(part.column):
            block = sparse.coo_array(self._numbers(part)[:, None])
        else:
            values = part.column.text.tolist()
            values += [""] * (part.size - len(values))
            where = part.column.where
            groups = self._merge_spellings(
                name, values, where, "Write it as plain numbers, or remove it from `features`."
            )
            check_size(where, int((~groups.known).sum()) * len(groups.names), "cells")
            self.notes.append(f"The feature {name} is text, so one-hot: {list_groups(groups)}.")
            block = _one_hot(groups)
        return sparse.coo_array(
            (block.data, (block.row + part.start, block.col)), shape=(self.n_nodes, block.shape[1])
        )

    def _numbers(self, part: Part) -> Floats:
        values = read_numbers(part.column, self.spec.decimal, MISSING_FIX)
        return np.pad(values, (0, part.size - len(values)), constant_values=np.nan)

    def _merge_spellings(self, name: str, values: list[str], where: str, fix: str) -> Categorical:
        groups, respelled = read_groups(values, where, fix)
        if respelled:
            self.notes.append(f"Values of {name} given their usual spelling: {respelled:,}.")
        return groups

    def _count_unknown(self, name: str, parts: Sequence[Part]) -> None:
        if count := sum(part.size - (part.column.text != "").sum() for part in parts):
            self.notes.append(f"Nodes whose {name} is unknown: {count:,}.")

    def _parts(self, name: str) -> list[Part]:
        parts, start = [], 0
        for side in self.sides:
            if side.listed and side.listed.table.has(name):
                column = side.listed.table.column(name)
                if column.position == side.listed.position:
                    raise InputError(
                        f"{column.where} is read as the ids, so it can't be used for anything "
                        "else. Name the id column with `id` or `item_id`."
                    )
                parts.append(Part(self._without_markers(column), start, len(side.ids)))
            start += len(side.ids)
        if parts:
            return parts
        tables = [side.listed.table for side in self.sides if side.listed]
        if not tables:
            raise InputError(f"The column {name!r} needs a table to come from. Add `nodes`.")
        names = [name for table in tables for name in table.names]
        raise InputError(
            f"{' and '.join(t.path for t in tables)}: {unknown('column', name, names)}"
        )

    def _without_markers(self, column: Column) -> Column:
        text = column.text
        if markers := set(map(fold, self.spec.missing)):
            text = text.mask(text.isin([v for v in text.unique() if fold(v) in markers]), "")
        if (text == "").all():
            raise InputError(f"{column.where} has no values. Fill it in, or don't use it.")
        return replace(column, text=text)


def _where(parts: Sequence[Part]) -> str:
    return " and ".join(part.column.where for part in parts)


def _one_hot(groups: Categorical) -> sparse.coo_array:
    """Give an unknown value NaN in every column: zeros would claim that it is none of them."""
    width = len(groups.names)
    patterns = sparse.vstack([sparse.eye_array(width), np.full((1, width), np.nan)], format="csr")
    return sparse.coo_array(patterns[groups.strata])
