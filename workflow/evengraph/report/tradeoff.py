"""Plot accuracy against fairness: a row per task, a panel per measure, a point per method."""

import math
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from evengraph.report import headlines
from evengraph.report.drawing import COLOURS, MARKERS, PAGE_WIDTH
from evengraph.report.estimates import attributes_of, of_attribute

LEGEND_COLUMNS = 4
Style = dict[str, Any]


def tradeoff_figure(
    dataset: str, summary: pd.DataFrame, methods: list[str], protect: list[str], controls: list[str]
) -> Figure:
    styles = _styles(methods, controls)
    shown = [method for method in methods if method in set(summary["method"])]
    tasks = list(summary["task"].unique())
    legend_height = 0.17 * math.ceil(len(shown) / LEGEND_COLUMNS) + 0.3
    figure = Figure(figsize=(PAGE_WIDTH, 2.5 * len(tasks) + legend_height))
    heights = [2.5] * len(tasks) + [legend_height]
    *rows, key = figure.subfigures(len(heights), squeeze=False, height_ratios=heights).flat
    for task, row in zip(tasks, rows, strict=True):
        attribute = attributes_of(summary, task, protect)[0]
        of_task = of_attribute(summary, task, attribute)
        measures = headlines.available(headlines.PLOTTED, of_task)
        towards = f", by {attribute}" if measures else ""
        measures = measures or headlines.available(headlines.INDIVIDUAL, of_task)
        measures = measures or [headlines.POSITIVE_RATE]
        utility = headlines.available(headlines.UTILITY[task], of_task)[0]
        panels = row.subplots(1, len(measures), sharey=True, squeeze=False)[0]
        for panel, measure in zip(panels, measures, strict=True):
            _draw_panel(panel, of_task, measure, utility, styles)
        bottom, top = panels[0].get_ylim()
        panels[0].set_ylim(max(bottom, 0), min(top, 1.02))
        panels[0].set_ylabel(utility.header)
        row.suptitle(f"{headlines.TASK_TITLES[task]} on {dataset}{towards}")
    handles = [Line2D([], [], linestyle="", label=method, **styles[method]) for method in shown]
    title = "Means over seeds, with 95% intervals. Controls are hollow."
    key.legend(handles=handles, loc="center", ncols=LEGEND_COLUMNS, title=title)
    return figure


def _styles(methods: list[str], controls: list[str]) -> dict[str, Style]:
    """Seven colours and eleven markers give 77 different pairs."""
    styles: dict[str, Style] = {}
    for i, method in enumerate(m for m in methods if m not in controls):
        styles[method] = {"color": COLOURS[i % len(COLOURS)], "marker": MARKERS[i % len(MARKERS)]}
    for i, method in enumerate(controls):
        styles[method] = {"color": "0.45", "marker": MARKERS[i % len(MARKERS)], "mfc": "white"}
    return {method: style | {"markersize": 5} for method, style in styles.items()}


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
