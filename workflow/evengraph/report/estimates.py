"""Means and intervals over seeds."""

import numpy as np
import pandas as pd

from evengraph.metrics.intervals import half_width

KEY = ["task", "method", "attribute", "metric"]


def estimate(metrics: pd.DataFrame, runs: pd.DataFrame) -> pd.DataFrame:
    """For one dataset. `seeds` counts those with a value, and `planned` all, failed ones too."""
    rows = [
        (*key, *_mean_and_interval(values.dropna().to_numpy()))
        for key, values in metrics.groupby(KEY, dropna=False, sort=False)["value"]
    ]
    summary = pd.DataFrame(rows, columns=[*KEY, "mean", "half_width", "seeds"])
    return summary.assign(planned=runs["seed"].nunique())


def of_attribute(summary: pd.DataFrame, task: str, attribute: str | None) -> pd.DataFrame:
    """One task's utility, with its fairness towards one attribute."""
    wanted = summary["attribute"].isna() | summary["attribute"].isin([attribute])
    return summary[wanted & (summary["task"] == task)]


def attributes_of(summary: pd.DataFrame, task: str, first: list[str]) -> list[str | None]:
    """The task's measured attributes, protected ones first; [None] if it has none."""
    measured = summary.loc[summary["task"] == task, "attribute"].dropna().unique()
    return sorted(measured, key=lambda name: name not in first) or [None]


def _mean_and_interval(values: np.ndarray) -> tuple[float, float, int]:
    mean = values.mean() if len(values) else np.nan
    return mean, half_width(values) if len(values) > 1 else np.nan, len(values)
