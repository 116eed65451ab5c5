"""Per-group rates, computed once, from which every gap and ratio is derived."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from evengraph.arrays import Bools, Floats, Ints
from evengraph.columns import Categorical
from evengraph.metrics.undefined import Undefined


@dataclass(frozen=True, eq=False)
class Rates:
    names: tuple[str, ...]
    values: Floats
    """NaN for a group with nothing to average."""
    counts: Ints

    @classmethod
    def of(
        cls,
        outcomes: Floats | Bools,
        groups: Categorical,
        *,
        among: Bools | None = None,
        weights: Floats | None = None,
    ) -> Self:
        """Average the outcomes in each group. Items of unknown group are left out."""
        used = groups.known if among is None else groups.known & among
        codes, size = groups.codes[used], len(groups.names)
        mass = np.ones(len(codes)) if weights is None else weights[used]
        with np.errstate(invalid="ignore"):
            means = np.bincount(codes, mass * outcomes[used], size) / np.bincount(codes, mass, size)
        return cls(groups.names, means, np.bincount(codes, minlength=size))

    @property
    def left_out(self) -> list[str]:
        return [name for name, count in zip(self.names, self.counts, strict=True) if not count]

    def gap(self) -> float:
        """The largest rate minus the smallest. 0 is fair."""
        return float(np.ptp(self._defined()))

    def variance(self) -> float:
        """The population variance of the rates. 0 is fair."""
        return float(np.var(self._defined()))

    def variance_of_shares(self) -> float:
        """The variance of each group's share of all outcomes, whatever the group's size."""
        totals = self._defined() * self.counts[self.counts > 0]
        if totals.sum() == 0:
            raise Undefined("every group's rate is 0")
        return float(np.var(totals / totals.sum()))

    def smallest_ratio(self) -> float:
        """The smallest rate over the largest. 1 is fair."""
        defined = self._defined()
        if defined.max() == 0:
            raise Undefined("every group's rate is 0")
        return float(defined.min() / defined.max())

    def ratio(self, above: str, below: str) -> float:
        self._defined()
        rate = dict(zip(self.names, self.values, strict=True))
        if rate[below] == 0:
            raise Undefined(f"the rate of {below} pairs is 0")
        return float(rate[above] / rate[below])

    def _defined(self) -> Floats:
        defined = self.values[self.counts > 0]
        if len(defined) < 2:
            raise Undefined("fewer than two groups have a rate")
        return defined
