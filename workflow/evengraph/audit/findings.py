"""Say in plain sentences what an audit found, and what it could not measure."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from evengraph.report.tables import number
from evengraph.tasks.one_class import ONE_CLASS


@dataclass(frozen=True)
class _Figures:
    """Those of one embedding or table, for one attribute or for none."""

    rows: dict[str, Any]
    groups: pd.DataFrame

    def has(self, metric: str) -> bool:
        return metric in self.rows and pd.notna(self.rows[metric].value)

    def value(self, metric: str) -> float:
        return float(self.rows[metric].value)

    def figure(self, metric: str, form: str = ".2f") -> str:
        row = self.rows[metric]
        interval = f" [{number(row.low, form)}, {number(row.high, form)}]"
        return number(row.value, form) + (interval if pd.notna(row.low) else "")

    def of_groups(self, metric: str) -> pd.Series:
        rows = self.groups[self.groups["metric"] == metric]
        return rows.set_index("group")["value"].dropna()

    def extremes(self, metric: str, form: str) -> str:
        rates = self.of_groups(metric).sort_values(kind="stable")
        return " to ".join(f"{number(rates.iloc[i], form)} for {rates.index[i]!r}" for i in (0, -1))


def findings(metrics: pd.DataFrame, groups: pd.DataFrame, k: int) -> list[str]:
    sentences = []
    keyed, groups = (
        table.fillna({"embedding": "", "attribute": ""}) for table in (metrics, groups)
    )
    for (name, attribute), rows in keyed.groupby(["embedding", "attribute"], sort=False):
        own = groups[(groups["embedding"] == name) & (groups["attribute"] == attribute)]
        figures = _Figures({row.metric: row for row in rows.itertuples()}, own)
        parts = [_of_attribute, _of_lists, _of_decisions] if attribute else [_overall]
        said = [sentence for part in parts for sentence in part(figures, attribute, k)]
        sentences += [f"{name or 'The graph'}: {sentence}" for sentence in said]
    undefined = keyed[keyed["value"].isna()]
    for (name, reason), rows in undefined.groupby(["embedding", "note"], sort=False):
        named = {
            f"{r.metric}[{r.attribute}]" if r.attribute else r.metric: 0 for r in rows.itertuples()
        }
        sentences.append(f"{name or 'The graph'}: not measured, as {reason}: {', '.join(named)}.")
    if metrics["attribute"].isna().all():
        sentences.append("Group fairness was not measured, as no sensitive attribute was given.")
    return sentences


def _overall(figures: _Figures, _: str, k: int) -> Iterator[str]:
    if figures.has("individual_bias_relative"):
        yield (
            "the squared distance between neighbours is on average "
            f"{figures.figure('individual_bias_relative')} times that between any two nodes."
        )
    if figures.has("popular_share"):
        yield (
            f"the most linked fifth gets {figures.figure('popular_share', '.0%')} of the places in "
            f"top-{k} lists."
        )
    names = {f"recall_at_{k}": f"recall at {k}", f"ndcg_at_{k}": f"NDCG at {k}"}
    names |= {"auc": "AUC", "accuracy": "accuracy"}
    if utility := [f"{text} is {figures.figure(m)}" for m, text in names.items() if figures.has(m)]:
        yield " and ".join(utility) + "."
    if any(ONE_CLASS in str(row.note) for row in figures.rows.values()):
        yield "every prediction is the same, so gaps of 0 say nothing about fairness."


def _of_attribute(figures: _Figures, attribute: str, _: int) -> Iterator[str]:
    if figures.has("assortativity"):
        yield (
            f"assortativity by {attribute} is {figures.figure('assortativity')}, where 0 means "
            "that edges ignore it and 1 that they join like nodes only."
        )
    if figures.has("representation_bias"):
        yield (
            f"an attacker tells {attribute} from the vectors with an AUC of "
            f"{figures.figure('representation_bias')} if linear, and "
            f"{figures.figure('representation_bias_nonlinear')} if not. Chance is 0.5."
        )
    for metric, what in (("", "vectors"), ("_scores", "predictions")):
        if figures.has(metric := f"distance_correlation{metric}"):
            yield (
                f"the {what} have a distance correlation of {figures.figure(metric)} with "
                f"{attribute}. Independence gives 0."
            )


def _of_lists(figures: _Figures, attribute: str, k: int) -> Iterator[str]:
    if figures.has("own_group_share"):
        by_chance = figures.value("own_group_share") - figures.value("own_group_excess")
        yield (
            f"{figures.figure('own_group_share', '.0%')} of a node's top {k} share its "
            f"{attribute}. Lists that mirror the population would give {by_chance:.0%}."
        )
    if figures.has("group_score_population_max"):
        shortfalls = figures.of_groups("group_score_population")
        group = shortfalls.idxmax()
        if figures.rows["group_score_population_max"].low == 0 or shortfalls[group] <= 0:
            yield f"by {attribute}, no group is clearly recommended less than its size warrants."
        else:
            yield (
                f"by {attribute}, {group!r} is recommended least for its size: its share of the "
                f"top {k} is {100 * shortfalls[group]:.1f} percentage points below its share of "
                "the population."
            )
    if figures.has(gap := f"recall_at_{k}_gap"):
        yield (
            f"by {attribute}, recall at {k} runs from {figures.extremes(f'recall_at_{k}', '.2f')}, "
            f"a gap of {figures.figure(gap)}."
        )


def _of_decisions(figures: _Figures, attribute: str, _: int) -> Iterator[str]:
    rates = {"statistical_parity": "positive rate", "equal_opportunity": "true positive rate"}
    for name, text in rates.items():
        metric = name if figures.has(name) else f"{name}_pair_type"
        if not figures.has(metric):
            continue
        said = f"the largest gap in any class's {text} is"
        if len(figures.of_groups(metric)):
            said = f"the {text} runs from {figures.extremes(metric, '.2f')}, a gap of"
        shuffled = f"{metric}_shuffled"
        noise = (
            f" Shuffled groups give {figures.figure(shuffled)}." if figures.has(shuffled) else ""
        )
        yield f"by {attribute}, {said} {figures.figure(metric)}.{noise}"
