"""Group fairness of predicted classes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from evengraph.arrays import Ints
from evengraph.columns import UNKNOWN, Categorical, Label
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
        """A node whose true class is unknown counts in the rate of selection only."""
        given = predicted == code
        return cls(
            Rates.of(given, groups),
            Rates.of(given, groups, among=truth == code),
            Rates.of(given, groups, among=(truth != code) & (truth != UNKNOWN)),
        )

    def statistical_parity(self) -> float:
        return self.selected.gap()

    def disparate_impact(self) -> float:
        return self.selected.smallest_ratio()

    def equal_opportunity(self) -> float:
        return self.true_positive.gap()

    def equalised_odds(self) -> float:
        return max(self.true_positive.gap(), self.false_positive.gap())


Measure = Callable[[ClassRates], float]
MEASURES: dict[str, tuple[Measure, Callable[[list[float]], float]]] = {
    "statistical_parity": (ClassRates.statistical_parity, max),
    "equal_opportunity": (ClassRates.equal_opportunity, max),
    "equalised_odds": (ClassRates.equalised_odds, max),
    "disparate_impact": (ClassRates.disparate_impact, min),
}
"""Each measure, and how to pick the least fair class."""


def class_rates(label: Label, predicted: Ints, groups: Categorical) -> dict[str, ClassRates]:
    """Of the favourable class if there is one, or else of every class."""
    codes = range(len(label.names)) if label.positive is None else [label.positive]
    return {
        label.names[code]: ClassRates.of(code, label.codes, predicted, groups) for code in codes
    }


def fairness(metric: str, label: Label, predicted: Ints, groups: Categorical) -> float:
    """The least fair value among the classes that have one."""
    (measure, worst), values = MEASURES[metric], []
    classes = list(class_rates(label, predicted, groups).values())
    for rates in classes:
        with suppress(Undefined):
            values.append(measure(rates))
    # With no value at all, asking again raises the first class's reason.
    return worst(values) if values else measure(classes[0])
