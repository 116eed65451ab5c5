"""Rank the methods across datasets. Values can't be compared between graphs, but places can."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from evengraph.report.estimates import Estimate, estimate_text
from evengraph.report.flags import FLAG
from evengraph.report.results import Contest, Results
from evengraph.report.seed_values import label
from evengraph.report.tables import MISSING, Table

OVERALL = "Overall"
COLUMNS = ["task", "place", "method", "datasets", "flagged_on", "measure", "mean", "half_width"]
NOTES = [
    "Overall gives half its weight to the first measure, and half to the measures of fairness.",
    "A method is judged on the datasets where it ran: compare those that ran on as many. It loses "
    "a seed in which it has no result, as when a sweep chose no trial.",
    f"{FLAG} Predicts nothing on that many datasets. There it loses every comparison of fairness, "
    "and it gets no place.",
]


def shares_beaten(contest: Contest) -> pd.DataFrame:
    """By method and measure: the share of the others that it beats in a seed. A tie counts half."""
    shares, absent = {}, _seeds_without_result(contest)
    for measure in contest.measures:
        costs = contest.values.cost(measure)
        taken = costs.notna()
        loses = absent & np.outer(taken.any(axis=1) | absent.all(axis=1), taken.any())
        if measure != contest.utility:
            loses |= contest.predicts_nothing & taken
        last = costs.mask(loses, np.inf)
        rivals = last.count() - 1
        beaten = (last.rank(ascending=False) - 1) / rivals.where(rivals > 0)
        shares[label(measure)] = (beaten * ~loses).mean(axis=1)
    frame = pd.DataFrame(shares)
    halves = [frame.iloc[:, 0], frame.iloc[:, 1:].mean(axis=1)][: 1 + bool(contest.fairness)]
    return pd.concat([(sum(halves) / len(halves)).rename(OVERALL), frame], axis=1)  # type: ignore[union-attr]


def _seeds_without_result(contest: Contest) -> pd.DataFrame:
    """Left out, they would let a method be judged on its lucky seeds alone."""
    assert contest.utility
    absent = contest.values[contest.utility.metric].isna()
    swept = absent.index.isin(contest.selection.swept if contest.selection else [])
    absent.loc[absent.all(axis=1) & ~swept] = False  # The measure does not apply to it.
    return absent


def standings(study: Iterable[Results]) -> tuple[pd.DataFrame, list[Table]]:
    by_task: dict[str, list[Contest]] = {}
    for contest in (contest for results in study for contest in results.main_contests):
        # A graph on which nothing can be predicted tells the methods nothing apart.
        if contest.utility and len(contest.methods) > max(1, len(contest.flags)):
            by_task.setdefault(contest.task, []).append(contest)
    ranked = [_standings(contests) for contests in by_task.values() if len(contests) > 1]
    rows = [row for own, _ in ranked for row in own]
    return pd.DataFrame(rows, columns=COLUMNS), [table for _, table in ranked]


def _standings(contests: list[Contest]) -> tuple[list[tuple[object, ...]], Table]:
    # Variants of one graph are not independent evidence, so together they count once.
    graphs = [contest.roles.graph or contest.dataset for contest in contests]
    shares = pd.concat(map(shares_beaten, contests), keys=graphs).dropna(subset=OVERALL)
    shares = shares.groupby(level=[0, 1], sort=False).mean().droplevel(0)
    by_method = dict(iter(shares.groupby(level=0, sort=False)))
    flags = {(graph, m) for graph, c in zip(graphs, contests, strict=True) for m in c.flags}
    flagged = Counter(method for _, method in flags)
    overall = shares[OVERALL].groupby(level=0).mean().round(12)
    places = overall[[m for m in by_method if not flagged[m]]].rank(ascending=False, method="min")
    rows: list[tuple[object, ...]] = []
    lines = []
    for method in sorted(by_method, key=lambda m: (flagged[m] > 0, -overall[m])):
        place, own = None if flagged[method] else int(places[method]), by_method[method]
        estimates = {name: Estimate.of(own[name]) for name in shares}
        start = (contests[0].task, place, method, len(own), flagged[method])
        rows += [(*start, name, e.mean, e.half_width) for name, e in estimates.items()]
        name = f"{method} {FLAG}{flagged[method]}" if flagged[method] else str(method)
        cells = [estimate_text(estimate, ".2f") for estimate in estimates.values()]
        lines.append([str(place or MISSING), name, str(len(own)), *cells])
    caption = (
        f"{contests[0].shown.title} on {', '.join(contest.dataset for contest in contests)}: the "
        "share of the other methods that each beats. Mean ± 95% t interval over datasets."
    )
    header = ["Place", "Method", "Datasets", *shares.columns]
    return rows, Table(caption, header, lines, text_columns=2, footnotes=NOTES)
