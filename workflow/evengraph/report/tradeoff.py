"""Plot accuracy against fairness: a row per task, a panel per measure, a point per method."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from evengraph.report.flags import FLAG
from evengraph.report.headlines import Headline
from evengraph.report.method_key import (
    Style,
    add_grid,
    figure_with_key,
    method_styles,
    nothing_to_draw,
)
from evengraph.report.results import Contest, Results
from evengraph.report.shuffled import chance_band


def tradeoff_figure(results: Results) -> Figure:
    contests = [contest for contest in results.main_contests if contest.utility]
    if not contests:
        return nothing_to_draw("No method has a value for utility.")
    styles = method_styles(results.methods, results.roles.controls)
    rows = [(c, c.utilities[0], c.fairness or c.utilities[-1:]) for c in contests]
    drawn = [c.summary[c.summary["metric"].isin([h.metric for h in (y, *xs)])] for c, y, xs in rows]
    flagged = [method for contest in contests for method in contest.flags]
    figure, parts = figure_with_key(len(rows), pd.concat(drawn), styles, flagged)
    for part, (contest, utility, measures) in zip(parts, rows, strict=True):
        panels = part.subplots(1, len(measures), sharey=True, squeeze=False)[0]
        for panel, measure in zip(panels, measures, strict=True):
            _draw_panel(panel, contest, measure, utility, styles)
        bottom, top = panels[0].get_ylim()
        lowest = contest.values[utility.metric].mean(axis=1).min()
        panels[0].set_ylim(max(bottom, min(lowest - 0.02, 0)), min(top, 1.02))
        panels[0].set_ylabel(utility.header)
        part.suptitle(contest.title)
    return figure


def _draw_panel(
    panel: Axes, contest: Contest, measure: Headline, utility: Headline, styles: dict[str, Style]
) -> None:
    summary = contest.summary
    by_metric = (summary[summary["metric"] == h.metric] for h in (measure, utility))
    points = pd.merge(*by_metric, on="method").dropna(subset=["mean_x", "mean_y"])
    for point in points.itertuples():
        spread = {"xerr": point.half_width_x, "yerr": point.half_width_y, "elinewidth": 0.7}
        _, _, bars = panel.errorbar(point.mean_x, point.mean_y, **spread, **styles[point.method])
        for bar in bars:
            bar.set_alpha(0.45)
        if point.method in contest.flags:
            panel.annotate(FLAG, (point.mean_x, point.mean_y), (3, 3), textcoords="offset points")
    if band := chance_band(contest, measure):
        shade = panel.axvspan(*band, color="0.87", zorder=0, label="shuffled groups")
        panel.legend(handles=[shade], loc="lower right", fontsize="small", handlelength=1)
    # With few seeds an interval can run far past the values that the measure can take.
    (left, right), means = panel.get_xlim(), points["mean_x"]
    right = min(right, 1.02 * max(means.max(), 1))
    panel.set_xlim(max(left, min(means.min(), 0) - 0.04 * right), right)
    panel.set_xlabel(f"{measure.title} {measure.ideal}")
    panel.locator_params(axis="x", nbins=4)
    add_grid(panel)
