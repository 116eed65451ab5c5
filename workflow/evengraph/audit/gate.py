"""Conditions such as `representation_bias>0.7`, which fail a user's CI when they hold."""

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import pandas as pd

from evengraph.errors import InputError, unknown

COMPARISONS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
AROUND_CHANCE = ("representation_bias", "representation_bias_nonlinear")
_CONDITION = re.compile(
    r"\s*(\w+)\s*(?:\[(.+)\])?\s*([<>]=?)\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?)\s*"
)


@dataclass(frozen=True)
class Gate:
    text: str
    metric: str
    attribute: str | None
    comparison: str
    limit: float

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (match := _CONDITION.fullmatch(text)):
            raise InputError(
                f"{text!r} is no condition. Write it in quotes, like 'representation_bias>0.7' "
                "or 'disparate_impact[gender]<0.8'."
            )
        metric, attribute, comparison, limit = match.groups()
        if metric in AROUND_CHANCE and (comparison[0] == "<" or not 0.5 <= float(limit) <= 1):
            raise InputError(
                f"{text!r}: {metric} is judged as 0.5 plus its distance from 0.5, so low values "
                f"fail too. Use > and a limit from 0.5 to 1, like '{metric}>0.7'."
            )
        return cls(text, metric, attribute, comparison, float(limit))

    def failures(self, metrics: pd.DataFrame) -> Iterator[str]:
        """Raise unless the metric has a value wherever it applies: a gate never passes blind."""
        # The worse of the two attackers decides.
        column = self.metric + "_distance" * (self.metric == AROUND_CHANCE[0])
        rows = metrics[metrics["metric"] == column]
        if rows.empty:
            problem = unknown("metric", self.metric, sorted(set(metrics["metric"])))
            raise InputError(f"{self.text!r} names nothing that this audit measured. {problem}")
        if self.attribute is not None:
            measured = rows["attribute"].dropna().unique()
            if self.attribute not in measured:
                raise InputError(f"{self.text!r}: {unknown('attribute', self.attribute, measured)}")
            rows = rows[rows["attribute"].isin([self.attribute])]
        for row in rows.itertuples():
            subject = ", ".join(part for part in (row.embedding, row.attribute) if pd.notna(part))
            if pd.isna(row.value):
                raise InputError(f"{self.text!r} can't be judged for {subject}: {row.note}.")
            value, how = row.value, ""
            if self.metric in AROUND_CHANCE:
                value = 0.5 + (value if column != self.metric else abs(value - 0.5))
                how = " (0.5 plus the largest distance from 0.5)"
            # A gap of 0.8 − 0.5 must not exceed 0.3 by its rounding.
            if COMPARISONS[self.comparison](float(f"{value:.12g}"), self.limit):
                yield f"{self.text} holds for {subject}: it is {value:.4g}{how}."
