"""Values that nodes carry: groups, numbers and labels, any of which may be missing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

import numpy as np

from evengraph.arrays import Bools, Floats, Ints

UNKNOWN = -1


def natural_key(text: str) -> tuple[int, str]:
    """Sort whole numbers by value, and any other text in some fixed order."""
    return len(text), text


@dataclass(frozen=True, eq=False)
class Categorical:
    """One group per node: `codes` index `names`, or are UNKNOWN."""

    codes: Ints
    names: tuple[str, ...]

    @classmethod
    def of(cls, values: Iterable[str | int | None]) -> "Categorical":
        """Code group names, with None for unknown. The codes don't depend on row order."""
        values = list(values)
        present = {str(value) for value in values if value is not None}
        numbers = all(name.isdigit() for name in present)
        names = tuple(sorted(present, key=natural_key if numbers else None))
        code = {name: position for position, name in enumerate(names)}
        codes = [UNKNOWN if value is None else code[str(value)] for value in values]
        return Categorical(np.array(codes, dtype=np.int32), names)

    @property
    def known(self) -> Bools:
        return np.asarray(self.codes != UNKNOWN)

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.codes[self.known], minlength=len(self.names))

    @property
    def strata(self) -> Ints:
        """The codes, with the unknown nodes as one more group."""
        return np.where(self.known, self.codes, len(self.names))

    def take(self, rows: Ints) -> Self:
        return replace(self, codes=self.codes[rows])


@dataclass(frozen=True, eq=False)
class Continuous:
    """One number per node, NaN where it is unknown."""

    values: Floats

    @property
    def known(self) -> Bools:
        return np.asarray(~np.isnan(self.values))

    def take(self, rows: Ints) -> Self:
        return replace(self, values=self.values[rows])


Attribute: TypeAlias = Categorical | Continuous


@dataclass(frozen=True, eq=False)
class Label(Categorical):
    """The classes to predict. With two classes, `positive` is the code of the favourable one."""

    column: str
    positive: int | None

    @classmethod
    def from_classes(cls, column: str, classes: Categorical, positive: str | None = None) -> Self:
        code = None if positive is None else classes.names.index(positive)
        return cls(classes.codes, classes.names, column, code)


@dataclass(frozen=True, eq=False)
class Outcome(Continuous):
    """The quantity to predict in regression."""

    column: str
    telling_features: tuple[int, ...] = ()
    """The feature columns that give it away. Other tasks may use them."""


def intersection_name(parts: Iterable[str]) -> str:
    return " & ".join(parts)


def intersect(attributes: Sequence[Categorical]) -> Categorical:
    """Form one group per combination that occurs. A node with any value unknown is unknown."""
    if len(attributes) == 1:
        return attributes[0]
    table = np.column_stack([attribute.codes for attribute in attributes])
    known = (table != UNKNOWN).all(axis=1)
    combinations, inverse = np.unique(table[known], axis=0, return_inverse=True)
    codes = np.full(len(table), UNKNOWN, dtype=np.int32)
    codes[known] = inverse.ravel()
    names = tuple(
        intersection_name(a.names[code] for a, code in zip(attributes, row, strict=True))
        for row in combinations
    )
    return Categorical(codes, names)
