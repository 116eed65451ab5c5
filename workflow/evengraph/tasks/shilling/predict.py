"""Rank items as neighbours of other items, by the cosine of their vectors."""

from dataclasses import dataclass

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.methods.fitted import Fitted
from evengraph.metrics.top_lists import factors
from evengraph.tasks.shilling.hold_out import ITEMS_AT_ONCE, HiddenAttack


@dataclass(frozen=True, eq=False)
class Places:
    """For each pair, the first and the last place that its item shares with those that it ties."""

    first: Ints
    last: Ints

    @property
    def middle(self) -> Floats:
        return (self.first + self.last) / 2

    def within(self, length: int) -> Floats:
        """The chance to be in a list of that length, if ties are broken at random."""
        return np.clip((length - self.first + 1) / (self.last - self.first + 1), 0, 1)


def predict(fitted: Fitted, hidden: HiddenAttack) -> dict[str, Places]:
    units, attack = factors(fitted.vectors()[hidden.items], "cosine")[0], hidden.attack
    pushed = np.column_stack([np.full(len(attack.pushed), attack.target), attack.pushed])
    return {
        name: places(units, np.searchsorted(hidden.items, pairs))
        for name, pairs in {"pushed": pushed, "alike": hidden.alike}.items()
    }


def places(units: Floats, pairs: Ints) -> Places:
    """Where each pair's second row stands among the neighbours of its first."""
    first, last = [], []
    for block in np.split(pairs, range(ITEMS_AT_ONCE, len(pairs), ITEMS_AT_ONCE)):
        rows = np.arange(len(block))
        # Rounding lets equal vectors tie, whichever columns of the product they fell in.
        cosines = (units[block[:, 0]] @ units.T).round(12)
        cosines[rows, block[:, 0]] = -np.inf
        own = cosines[rows, block[:, 1], None]
        first.append(1 + (cosines > own).sum(axis=1))
        last.append((cosines >= own).sum(axis=1))
    return Places(np.concatenate(first), np.concatenate(last))
