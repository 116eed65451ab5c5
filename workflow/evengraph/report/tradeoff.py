"""Plot accuracy against fairness: a row per task, a panel per measure, a point per method."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from evengraph.report import headlines
from evengraph.report.estimates import attributes_of, of_attribute
from evengraph.report.method_key import Style, figure_with_key, method_styles


def tradeoff_figure(
    dataset: str, summary: pd.DataFrame, methods: list[str], protect: list[str], controls: list[str]
) -> Figure:
    styles, rows, drawn = method_styles(methods, controls), [], []
    for task in summary["task"].unique():
        attribute, shown = attributes_of(summary, task, protect)[0], headlines.TASKS[task]
        of_task = of_attribute(summary, task, attribute)
        utility, *others = headlines.available(shown.utility, of_task)
        measures = headlines.fairness(shown.plotted, of_task) or others[-1:] or [utility]
        title = f"{shown.title} on {dataset}" + (f", by {attribute}" if attribute else "")
        rows.append((title, of_task, utility, measures))
        drawn.append(of_task[of_task["metric"].isin([h.metric for h in (utility, *measures)])])
    figure, parts = figure_with_key(len(rows), pd.concat(drawn), styles)
    for part, (title, of_task, utility, measures) in zip(parts, rows, strict=True):
        panels = part.subplots(1, len(measures), sharey=True, squeeze=False)[0]
        for panel, measure in zip(panels, measures, strict=True):
            _draw_panel(panel, of_task, measure, utility, styles)
        bottom, top = panels[0].get_ylim()
        lowest = of_task.loc[of_task["metric"] == utility.metric, "mean"].min()
        panels[0].set_ylim(max(bottom, min(lowest - 0.02, 0)), min(top, 1.02))
        panels[0].set_ylabel(utility.header)
        part.suptitle(title)
    return figure


def _draw_panel(
    panel: Axes,
    summary: pd.DataFrame,
    measure: headlines.Headline,
    utility: headlines.Headline,
    styles: dict[str, Style],
) -> None:
    by_metric = (summary[summary["metric"] == h.metric] for h in (measure, utility))
    points = pd.merge(*by_metric, on="method").dropna(subset=["mean_x", "mean_y"])
    for point in points.itertuples():
        spread = {"xerr": point.half_width_x, "yerr": point.half_width_y, "elinewidth": 0.7}
        _, _, bars = panel.errorbar(point.mean_x, point.mean_y, **spread, **styles[point.method])
        for bar in bars:
            bar.set_alpha(0.45)
    # With few seeds an interval can run far past the values that the measure can take.
    (left, right), means = panel.get_xlim(), points["mean_x"]
    right = min(right, 1.02 * max(means.max(), 1))
    panel.set_xlim(max(left, min(means.min(), 0) - 0.04 * right), right)
    panel.set_xlabel(f"{measure.title} {measure.ideal}")
    panel.grid(color="0.92", linewidth=0.6)
    panel.set_axisbelow(True)
