"""Group fairness of predicted classes."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from evengraph.arrays import Ints
from evengraph.columns import Categorical
from evengraph.metrics.rates import Rates
from evengraph.metrics.undefined import Undefined


@dataclass(frozen=True)
class ClassRates:
    """How often each group is given one class: overall, rightly, and wrongly."""

    selected: Rates
    true_positive: Rates
    false_positive: Rates

    @classmethod
    def of(cls, code: int, truth: Ints, predicted: Ints, groups: Categorical) -> Self:
        given = predicted == code
        return cls(
            Rates.of(given, groups),
            Rates.of(given, groups, among=truth == code),
            Rates.of(given, groups, among=truth != code),
        )

    def statistical_parity(self) -> float:
        return self.selected.gap()

    def disparate_impact(self) -> float:
        return self.selected.smallest_ratio()

    def equal_opportunity(self) -> float:
        return self.true_positive.gap()

    def equalised_odds(self) -> float:
        return max(self.true_positive.gap(), self.false_positive.gap())


def worst_class(
    measure: Callable[[ClassRates], float],
    classes: Iterable[ClassRates],
    worst: Callable[[list[float]], float] = max,
) -> float:
    """The least fair value among the classes that have one."""
    classes = list(classes)
    values = []
    for rates in classes:
        with suppress(Undefined):
            values.append(measure(rates))
    # With no value at all, asking again raises the first class's reason.
    return worst(values) if values else measure(classes[0])
