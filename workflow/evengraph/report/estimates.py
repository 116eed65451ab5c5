"""Means and intervals over seeds."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from evengraph.metrics.intervals import half_width, half_widths
from evengraph.report.tables import number

KEY = ["task", "method", "attribute", "metric"]
ROUNDING = 1e-9


@dataclass(frozen=True)
class Estimate:
    mean: float
    half_width: float
    seeds: int
    planned: int

    @classmethod
    def of(cls, by_seed: "pd.Series[float]") -> Self:
        values = by_seed.dropna().to_numpy(dtype=float)
        spread = half_width(values) if len(values) > 1 else np.nan
        return cls(values.mean() if len(values) else np.nan, spread, len(values), len(by_seed))

    @property
    def sign(self) -> int:
        """0 if the interval holds 0, or if there is no interval."""
        return int(np.sign(self.mean)) if abs(self.mean) > self.half_width + ROUNDING else 0

    def __str__(self) -> str:
        return estimate_text(self)


def estimate_text(row: Any, form: str = ".3f") -> str:
    interval = f" ± {number(row.half_width, form)}" if row.seeds > 1 else ""
    short = f" ({row.seeds})" if 0 < row.seeds < row.planned else ""
    return number(row.mean, form) + interval + short


def estimate(metrics: pd.DataFrame, runs: pd.DataFrame) -> pd.DataFrame:
    """For one dataset. `seeds` counts those with a value, and `planned` all, failed ones too."""
    values = metrics.groupby(KEY, dropna=False, sort=False)["value"]
    seeds = values.count()
    spread = half_widths(values.std().to_numpy(), seeds.to_numpy())
    summary = pd.DataFrame({"mean": values.mean(), "half_width": spread, "seeds": seeds})
    return summary.reset_index().assign(planned=runs["seed"].nunique())


def of_attribute(rows: pd.DataFrame, task: str, attribute: str | None) -> pd.DataFrame:
    """One task's utility, with its fairness towards one attribute."""
    wanted = rows["attribute"].isna() | rows["attribute"].isin([attribute])
    return rows[wanted & (rows["task"] == task)]


def attributes_of(rows: pd.DataFrame, task: str, first: list[str]) -> list[str | None]:
    """The task's measured attributes, protected ones first; [None] if it has none."""
    measured = rows.loc[rows["task"] == task, "attribute"].dropna().unique()
    return sorted(measured, key=lambda name: name not in first) or [None]


def interval_caption(seeds: int) -> str:
    return f"Mean ± 95% t interval over {seeds} seeds." if seeds > 1 else "One seed, no interval."
