"""How evenly each cluster holds the groups. Nodes of unknown group are left out."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical
from evengraph.metrics.undefined import Undefined


@dataclass(frozen=True, eq=False)
class Balance:
    counts: Ints
    """A row per cluster and a column per group, none of them empty."""

    @classmethod
    def of(cls, members: Ints, groups: Categorical) -> Self:
        counts = np.zeros((members.max() + 1, len(groups.names)), dtype=np.int64)
        np.add.at(counts, (members[groups.known], groups.codes[groups.known]), 1)
        return cls(counts[counts.any(axis=1)][:, counts.any(axis=0)])

    def mean(self) -> float:
        """Each cluster's smallest group over its largest, averaged (Kleindessner et al. 2019)."""
        return float(_smallest_ratios(self.counts).mean())

    def worst(self) -> float:
        """That of the least balanced cluster (Chierichetti et al. 2017)."""
        return float(_smallest_ratios(self.counts).min())

    def proportional(self) -> float:
        """Counts as shares of their groups, so that 1 can be reached; clusters weigh by size."""
        ratios = _smallest_ratios(self.counts / self.counts.sum(axis=0))
        return float(np.average(ratios, weights=self.counts.sum(axis=1)))


def _smallest_ratios(table: Floats | Ints) -> Floats:
    if table.shape[1] < 2:
        raise Undefined("fewer than two groups have a node")
    return np.asarray(table.min(axis=1) / table.max(axis=1))
