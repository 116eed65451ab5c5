"""Each method's differences from its own base model, paired by seed."""

from dataclasses import asdict
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from evengraph.report.drawing import COLOURS, PAGE_WIDTH
from evengraph.report.estimates import interval_caption
from evengraph.report.headlines import Headline
from evengraph.report.method_key import add_grid, nothing_to_draw
from evengraph.report.results import Contest, Results
from evengraph.report.seed_values import label
from evengraph.report.tables import Table

VERDICTS = {1: "better", 0: "noise", -1: "worse"}
MARKS = {"better": " ✓", "worse": " ✗"}
LOOKS = {"better": COLOURS[0], "worse": COLOURS[3]}
NOTE = (
    "✓ better and ✗ worse than the base: the interval leaves out 0. "
    "By chance alone, one difference in twenty gets a mark."
)
COLUMNS = ["task", "attribute", "method", "base", "metric"]
COLUMNS += ["mean", "half_width", "seeds", "planned", "verdict", "flag"]


def verdict(contest: Contest, method: str, measure: Headline) -> str | None:
    """None if there is no interval. Fairness is not judged if either side predicts nothing."""
    pair = method, contest.bases[method]
    gain = contest.values.gain(*pair, measure)
    if gain.seeds < 2 or (measure != contest.utility and any(map(contest.has_empty_gaps, pair))):
        return None
    return VERDICTS[gain.sign]


def paired_frame(results: Results) -> pd.DataFrame:
    rows = [
        contest.key
        | {"method": method, "base": base, "metric": measure.metric}
        | asdict(contest.values.change(method, base, measure.metric))
        | {"verdict": verdict(contest, method, measure), "flag": contest.flags.get(method)}
        for contest in results.all_contests
        for method, base in contest.bases.items()
        for measure in contest.measures
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def paired_tables(results: Results) -> list[Table]:
    return [_table(contest) for contest in results.all_contests if contest.bases]


def _table(contest: Contest) -> Table:
    def cell(method: str, measure: Headline) -> str:
        change = contest.values.change(method, contest.bases[method], measure.metric)
        return f"{change}{MARKS.get(verdict(contest, method, measure) or '', '')}"

    spread = interval_caption(len(contest.values.seeds))
    return Table(
        f"{contest.title}: each method minus its base model, seed by seed. {spread}",
        ["Method", "Base", *(f"{label(h)} {h.ideal}" for h in contest.measures)],
        [
            [contest.marked(m), contest.marked(base), *(cell(m, h) for h in contest.measures)]
            for m, base in contest.bases.items()
        ],
        text_columns=2,
        footnotes=[NOTE, *contest.flag_notes([*contest.bases, *contest.bases.values()])],
    )


def paired_figure(results: Results) -> Figure:
    contests = [c for c in results.main_contests if c.bases and c.measures]
    if not contests:
        return nothing_to_draw("No method ran beside its base model.")
    heights = [0.8 + 0.15 * len(contest.bases) for contest in contests]
    figure = Figure(figsize=(PAGE_WIDTH, sum(heights) + 0.25))
    parts = figure.subfigures(len(contests), squeeze=False, height_ratios=heights).flat
    for part, contest in zip(parts, contests, strict=True):
        panels = part.subplots(1, len(contest.measures), sharey=True, squeeze=False)[0]
        for panel, measure in zip(panels, contest.measures, strict=True):
            _draw_panel(panel, contest, measure)
        panels[0].set_yticks(range(len(contest.bases)), map(contest.marked, contest.bases))
        panels[0].set_ylim(len(contest.bases) - 0.5, -0.5)
        part.suptitle(contest.title)
    key = "Change from the base, with 95% intervals. Blue: better. Red: worse. Hollow: no verdict."
    figure.supxlabel(key, fontsize="medium")
    return figure


def _draw_panel(panel: Axes, contest: Contest, measure: Headline) -> None:
    panel.axvline(0, color="0.3", linewidth=0.7)
    for row, (method, base) in enumerate(contest.bases.items()):
        change = contest.values.change(method, base, measure.metric)
        colour = LOOKS.get(verdict(contest, method, measure) or "")
        style: dict[str, Any] = {
            "color": colour or "0.45",
            "mfc": colour or "white",
            "markersize": 3.5,
        }
        panel.errorbar(change.mean, row, xerr=change.half_width, fmt="o", elinewidth=0.9, **style)
    panel.set_xlabel(f"{label(measure)} {measure.ideal}")
    panel.locator_params(axis="x", nbins=3)
    add_grid(panel)
