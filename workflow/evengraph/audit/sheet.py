"""A sheet of measurements that also holds their intervals."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from evengraph.arrays import Floats
from evengraph.audit.options import AuditOptions
from evengraph.columns import Attribute, Categorical
from evengraph.graph import Graph
from evengraph.methods.fitted import Fitted
from evengraph.metrics import influence
from evengraph.metrics.bootstrap import Bootstrap, Interval, gap_interval, percentile_interval
from evengraph.metrics.dependence import corrected_distance_correlation
from evengraph.metrics.rates import Rates
from evengraph.randomness import stream
from evengraph.tasks.cell import Cell
from evengraph.tasks.representation import known_sample
from evengraph.tasks.sheet import Sheet, left_out

SHARE, DIFFERENCE = (0.0, 1.0), (-1.0, 1.0)


@dataclass(frozen=True, kw_only=True)
class AuditSheet(Sheet):
    graph: Graph
    options: AuditOptions
    intervals: dict[tuple[str | None, ...], Interval] = field(default_factory=dict)
    """By attribute and metric, and for a rate by group too."""

    @property
    def cell(self) -> Cell:
        """Lends the audit a study's shuffling of groups and its counting of unknown values."""
        options = self.options
        return Cell(
            self.graph, self.graph, Fitted(), options.seed, options.top_k, options.permutations
        )

    def attributes(self) -> Iterator[tuple[Self, Attribute]]:
        sections: Any = self.cell.attributes(self)
        return sections

    def bootstrap(self) -> Bootstrap:
        """Each starts afresh, so that no interval depends on what else was measured."""
        return Bootstrap(self.options.resamples, stream(self.options.seed, "bootstrap"))

    def bound(self, metric: str, interval: Interval, within: Interval = SHARE) -> None:
        self.intervals[self.attribute, metric] = _clipped(interval, within)

    def add_mean(
        self, metric: str, values: Floats, reason: str, within: Interval = SHARE, note: str = ""
    ) -> None:
        """Average the values that are not NaN. `reason` says why there may be none."""
        values = values[~np.isnan(values)]
        if not len(values):
            self.add_undefined(metric, reason)
            return
        self.add(metric, np.mean, values, note=note)
        self.bound(metric, percentile_interval(self.bootstrap().of_means(values)), within)

    def bound_by(self, metric: str, value: float, parts: Floats, within: Interval) -> None:
        """`parts` come from `metrics.influence`."""
        errors = len(parts) * (self.bootstrap().of_means(parts) - parts.mean())
        self.bound(metric, percentile_interval(value + errors), within)

    def add_dependence(self, metric: str, values: Floats, outputs: Floats) -> None:
        sample = known_sample(values, outputs, self.options.seed)
        if (found := self.add(metric, corrected_distance_correlation, *sample)) is not None:
            self.bound_by(metric, found, influence.on_distance_correlation(*sample), DIFFERENCE)

    def add_groups(
        self, metric: str, rates: Rates, draws: Floats, within: Interval = SHARE
    ) -> None:
        self.add_rates(metric, rates)
        for group, of_group in zip(rates.names, draws.T, strict=True):
            interval = _clipped(percentile_interval(of_group), within)
            self.intervals[self.attribute, metric, group] = interval

    def add_gap_of_means(self, metric: str, values: Floats, groups: Categorical) -> None:
        """Each group's mean of the values that are not NaN, and their gap as `<metric>_gap`."""
        rows = np.flatnonzero(~np.isnan(values))
        values, groups = values[rows], groups.take(rows)
        rates, draws = Rates.of(values, groups), self.bootstrap().of_group_means(values, groups)
        self.add_groups(metric, rates, draws)
        self.add(f"{metric}_gap", rates.gap, note=left_out(rates.left_out))
        self.bound(f"{metric}_gap", gap_interval([(rates.values, draws)]))

    def value_rows(self) -> Iterator[tuple[Any, ...]]:
        """Attribute, metric, value, low, high, note."""
        for attribute, metric, value, note in self.values:
            yield attribute, metric, value, *self._interval(value, attribute, metric), note

    def group_rows(self) -> Iterator[tuple[Any, ...]]:
        """Attribute, metric, group, value, low, high, count."""
        for attribute, metric, group, value, count in self.rates:
            interval = self._interval(value, attribute, metric, group)
            yield attribute, metric, group, value, *interval, count

    def _interval(self, value: float | None, *key: str | None) -> Interval:
        return self.intervals[key] if value is not None and key in self.intervals else (np.nan,) * 2


def _clipped(interval: Interval, within: Interval) -> Interval:
    low, high = np.clip(interval, *within)
    return float(low), float(high)
