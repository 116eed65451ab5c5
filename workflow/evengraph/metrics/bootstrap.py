"""95% bootstrap intervals. Draws have one row per resample; NaN among them means no interval."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical
from evengraph.metrics.rates import Rates

Interval: TypeAlias = tuple[float, float]
LEVEL = 0.95
MOST_ROWS = 20_000
"""From more rows, resamples of about this size are drawn, and their spread is scaled down."""


@dataclass(frozen=True)
class Bootstrap:
    resamples: int
    rng: np.random.Generator

    def of(self, statistic: Callable[[Ints], float | Floats], strata: Ints) -> Floats:
        """Draw a statistic of rows, resampling within each stratum."""
        observed = np.asarray(statistic(np.arange(len(strata))))
        _, codes, sizes = np.unique(strata, return_inverse=True, return_counts=True)
        draws = np.full((self.resamples, *observed.shape), np.nan)
        if sizes.max() < 2:
            return draws
        step = max(1, min(len(strata) // MOST_ROWS, sizes.min() // 30))
        members, slots = np.argsort(codes, kind="stable"), np.sort(codes)[::step]
        starts, spans = (np.cumsum(sizes) - sizes)[slots], sizes[slots]
        for row in range(self.resamples):
            draws[row] = statistic(
                members[starts + (self.rng.random(len(slots)) * spans).astype(int)]
            )
        # Resamples understate the spread, by one row for each stratum.
        return observed + (draws - observed) * np.sqrt(len(slots) / (len(strata) - len(sizes)))

    def of_means(self, values: Floats) -> Floats:
        """Draw the mean over the first axis."""
        if not len(values):
            return np.full((self.resamples, *values.shape[1:]), np.nan)
        return self.of(lambda rows: values[rows].mean(axis=0), np.zeros(len(values), dtype=int))

    def of_group_means(self, values: Floats, groups: Categorical) -> Floats:
        return np.column_stack(
            [self.of_means(values[groups.codes == code]) for code in range(len(groups.names))]
        )

    def of_decisions(self, rates: Rates) -> Floats:
        """Resampling a group's yes-or-no outcomes is a binomial draw.

        Half an outcome of each kind is added, or a rate of 0 in a tiny group would look certain.
        """
        counts = np.maximum(rates.counts, 1)
        chances = (np.nan_to_num(rates.values) * counts + 0.5) / (counts + 1)
        shares = self.rng.binomial(counts, chances, (self.resamples, len(counts))) / counts
        return rates.values + shares - chances


def percentile_interval(draws: Floats) -> Interval:
    if not len(draws) or not np.isfinite(draws).all():
        return np.nan, np.nan
    low, high = np.quantile(draws, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return float(low), float(high)


def gap_interval(compared: Iterable[tuple[Floats, Floats]]) -> Interval:
    """For the largest gap within any of several sets of rates, each given with its draws.

    Percentiles of a gap never reach 0, even where groups are treated alike. But a gap is off by
    no more than the range of its rates' errors, so that range gives the margin.
    """
    gaps, errors = [], []
    for rates, draws in compared:
        if (defined := ~np.isnan(rates)).sum() > 1:
            gaps.append(float(np.ptp(rates[defined])))
            errors.append(np.ptp((draws - rates)[:, defined], axis=1))
    return _around(max(gaps), np.max(errors, axis=0)) if gaps else (np.nan, np.nan)


def smallest_ratio_interval(compared: Iterable[tuple[Floats, Floats]]) -> Interval:
    """The smallest rate over the largest is a gap of logarithms. Rates near 0 give none."""
    compared = list(compared)
    if any((rates <= 0).any() or (draws <= 0).any() for rates, draws in compared):
        return np.nan, np.nan
    low, high = gap_interval((np.log(rates), np.log(draws)) for rates, draws in compared)
    return float(np.exp(-high)), float(np.exp(-low))


def largest_size_interval(values: Floats, draws: Floats) -> Interval:
    """For the largest absolute value, by the same reasoning as for a gap."""
    return _around(np.abs(values).max(), np.abs(draws - values).max(axis=1))


def margin(errors: Floats) -> float:
    return float(np.quantile(errors, LEVEL))


def _around(value: float, errors: Floats) -> Interval:
    if not len(errors) or np.isnan(errors).any():
        return np.nan, np.nan
    reach = margin(errors)
    return max(value - reach, 0), value + reach
