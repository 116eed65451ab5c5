"""The values of one dataset and task, laid out so that methods can be paired by seed."""

from typing import TypeVar

import pandas as pd

from evengraph.report.estimates import Estimate
from evengraph.report.headlines import Headline

T = TypeVar("T", float, pd.DataFrame)


class SeedValues:
    def __init__(self, metrics: pd.DataFrame, seeds: list[int]) -> None:
        self.methods: list[str] = list(metrics["method"].unique())
        self.seeds, self._metrics = seeds, metrics
        self._rows = metrics.groupby("metric").indices
        self._frames: dict[str, pd.DataFrame] = {}

    def __getitem__(self, metric: str) -> pd.DataFrame:
        """A row for each method and a column for each seed. Of several attributes, the largest."""
        if metric not in self._frames:
            rows = self._metrics.iloc[self._rows.get(metric, [])]
            values = rows.groupby(["method", "seed"])["value"].max().unstack()
            self._frames[metric] = values.reindex(self.methods, columns=self.seeds).astype(float)
        return self._frames[metric]

    def __contains__(self, metric: str) -> bool:
        return bool(self[metric].notna().any(axis=None))

    def under(self, suffix: str) -> "SeedValues":
        """The measures that have the suffix, under their bare names."""
        values = SeedValues(with_suffix(self._metrics, suffix), self.seeds)
        values.methods = self.methods
        return values

    def estimate(self, method: str, metric: str) -> Estimate:
        return Estimate.of(self[metric].loc[method])

    def change(self, method: str, other: str, metric: str) -> Estimate:
        """Paired, since all methods share each seed's split."""
        return Estimate.of(self[metric].loc[method] - self[metric].loc[other])

    def cost(self, measure: Headline) -> pd.DataFrame:
        return shortfall(measure, self[measure.metric])

    def gain(self, method: str, other: str, measure: Headline) -> Estimate:
        """Like `change`, but above 0 always means better."""
        costs = self.cost(measure)
        return Estimate.of(costs.loc[other] - costs.loc[method])


def with_suffix(metrics: pd.DataFrame, suffix: str) -> pd.DataFrame:
    rows = metrics[metrics["metric"].str.endswith(suffix)]
    return rows.assign(metric=rows["metric"].str.removesuffix(suffix))


def shortfall(measure: Headline, values: T) -> T:
    """Turn a measure so that lower is better."""
    if measure.ideal.startswith("→"):
        return abs(values - float(measure.ideal[1:]))
    return -values if measure.ideal == "↑" else values


def label(measure: Headline) -> str:
    """A name short enough for a column or a sentence."""
    return measure.short or measure.title.replace("Representation bias", "RB")
