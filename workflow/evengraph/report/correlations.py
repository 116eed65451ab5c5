"""How far the measures agree on the order of the methods."""

from dataclasses import asdict
from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from evengraph.report import headlines
from evengraph.report.drawing import PAGE_WIDTH
from evengraph.report.estimates import Estimate, estimate_text, interval_caption
from evengraph.report.headlines import Headline
from evengraph.report.method_key import nothing_to_draw
from evengraph.report.results import Contest, Results
from evengraph.report.summary import tabulated
from evengraph.report.tables import Table

FEWEST_METHODS = 4
FURTHER = [
    Headline("statistical_parity_pair_type", "SP(t)", "Parity gap by pair type", "↓"),
    Headline("equalised_odds", "Odds", "Equalised odds gap", "↓"),
    Headline("acceptance_rate_parity", "ARP", "Acceptance rate parity", "↓"),
    Headline("ndkl", "NDKL", "Divergence of the ranking from the graph's pair types", "↓"),
    *headlines.WITHOUT_ATTRIBUTE,
]
COLUMNS = ["task", "attribute", "metric", "other", "mean", "half_width", "seeds", "planned"]
Pairs = dict[tuple[Headline, Headline], Estimate]


def rank_correlation(first: pd.DataFrame, second: pd.DataFrame) -> Estimate:
    """Spearman's, across the rows that both have, in each column."""
    both = first.notna() & second.notna()
    x, y = (ranks - ranks.mean() for ranks in (first[both].rank(), second[both].rank()))
    scale = ((x**2).sum() * (y**2).sum()) ** 0.5
    return Estimate.of((x * y).sum() / scale.where((scale > 0) & (both.sum() >= FEWEST_METHODS)))


def correlations(contest: Contest) -> Pairs:
    """Cells that predict nothing are left out, or every gap would seem to rise with accuracy."""
    among = headlines.available(tabulated(contest) + FURTHER, contest.summary)
    measures = {h.metric: h for h in among if h.ideal}.values()
    costs = {h: contest.meaningful_costs(h) for h in measures}
    pairs = {(a, b): rank_correlation(costs[a], costs[b]) for a, b in combinations(costs, 2)}
    return {pair: found for pair, found in pairs.items() if found.seeds}


def correlation_exhibits(results: Results) -> tuple[pd.DataFrame, list[Table], Figure]:
    found = {c: pairs for c in results.main_contests if (pairs := correlations(c))}
    rows = [
        contest.key | {"metric": a.metric, "other": b.metric} | asdict(estimate)
        for contest, pairs in found.items()
        for (a, b), estimate in pairs.items()
    ]
    tables = [_table(contest, pairs) for contest, pairs in found.items()]
    return pd.DataFrame(rows, columns=COLUMNS), tables, _figure(found)


def _triangle(pairs: Pairs) -> tuple[list[Headline], list[list[Estimate | None]]]:
    """The measures, and a row for each but the first with a column for each but the last."""
    measures = list(dict.fromkeys(measure for pair in pairs for measure in pair))
    cells = [
        [
            pairs.get((a, b), pairs.get((b, a))) if i <= j else None
            for i, a in enumerate(measures[:-1])
        ]
        for j, b in enumerate(measures[1:])
    ]
    return measures, cells


def _table(contest: Contest, pairs: Pairs) -> Table:
    measures, cells = _triangle(pairs)
    return Table(
        f"{contest.title}: rank correlation of the measures across each seed's cells. "
        + interval_caption(len(contest.values.seeds)),
        ["", *(measure.short for measure in measures[:-1])],
        [
            [measure.short, *(estimate_text(cell, ".2f") if cell else "" for cell in row)]
            for measure, row in zip(measures[1:], cells, strict=True)
        ],
        footnotes=[
            "1: what is better by one measure is better by the other. −1: they trade off. "
            "Methods that predict nothing are left out. The interval is for these methods only.",
            "; ".join(f"{h.short}: {h.title}" for h in measures if h.short != h.title) + ".",
        ],
    )


def _figure(found: dict[Contest, Pairs]) -> Figure:
    if not found:
        return nothing_to_draw(f"A correlation needs {FEWEST_METHODS} methods that predict.")
    figure = Figure(figsize=(PAGE_WIDTH, 4.6 * len(found)))
    panels = figure.subplots(len(found), squeeze=False).flat
    for panel, (contest, pairs) in zip(panels, found.items(), strict=True):
        _draw_panel(panel, pairs)
        panel.set_title(contest.title)
    key = "Rank correlation, with 95% intervals. Blue: the measures agree. Red: they trade off."
    figure.supxlabel(key, fontsize="medium")
    return figure


def _draw_panel(panel: Axes, pairs: Pairs) -> None:
    measures, cells = _triangle(pairs)
    means = np.array([[cell.mean if cell else np.nan for cell in row] for row in cells])
    panel.imshow(means, cmap="RdBu", vmin=-1, vmax=1, aspect="auto")
    for row, column in np.argwhere(~np.isnan(means)):
        text = estimate_text(cells[row][column], ".2f").replace(" ± ", "\n± ").partition(" (")[0]
        colour = "white" if abs(means[row, column]) > 0.6 else "black"
        panel.text(column, row, text, ha="center", va="center", fontsize=6, color=colour)
    panel.set_xticks(range(len(cells)), [measure.short for measure in measures[:-1]])
    panel.set_yticks(range(len(cells)), [measure.short for measure in measures[1:]])
    panel.spines[:].set_visible(False)
