"""Plot a sweep: a panel for each method, with its trials, its front and its base model."""

import math
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from evengraph.report.drawing import COLOURS, PAGE_WIDTH
from evengraph.report.fronts import Fronts, fronts_of
from evengraph.report.method_key import add_grid, nothing_to_draw
from evengraph.report.results import Results

PANELS_IN_A_ROW = 3
KEY = (
    "Trials on the test part, with 95% intervals. Filled and joined: on the validation front in at "
    "least half\nof the seeds. Ringed: chosen most often. Grey squares: the base model."
)


def front_figure(results: Results) -> Figure:
    sweeps = [fronts for fronts in fronts_of(results) if fronts.fairness]
    if not sweeps:
        return nothing_to_draw("No task has both a utility and a gap on a validation part.")
    rows = [math.ceil(len(fronts.selection.swept) / PANELS_IN_A_ROW) for fronts in sweeps]
    heights = [0.6 + 1.7 * count for count in rows]
    figure = Figure(figsize=(PAGE_WIDTH, sum(heights) + 0.4))
    parts = figure.subfigures(len(sweeps), squeeze=False, height_ratios=heights).flat
    for part, fronts, count in zip(parts, sweeps, rows, strict=True):
        methods = list(fronts.selection.swept)
        panels = part.subplots(count, PANELS_IN_A_ROW, sharex=True, sharey=True, squeeze=False)
        for panel, method in zip(panels.flat, methods, strict=False):
            _draw_panel(panel, fronts, method)
        for panel in panels.flat[len(methods) :]:
            panel.set_axis_off()
        utility, gap = fronts.measures
        part.suptitle(fronts.title)
        part.supxlabel(f"{gap.title} {gap.ideal}", fontsize="medium")
        part.supylabel(utility.header, fontsize="medium")
    figure.supxlabel(KEY, fontsize="medium")
    return figure


def _draw_panel(panel: Axes, fronts: Fronts, method: str) -> None:
    def draw(trial: str, colour: str, marker: str, filled: bool) -> tuple[float, float]:
        y, x = (fronts.test.estimate(trial, measure.metric) for measure in fronts.measures)
        style: dict[str, Any] = {
            "color": colour,
            "mfc": colour if filled else "white",
            "markersize": 3.5,
        }
        spread: dict[str, Any] = {"xerr": x.half_width, "yerr": y.half_width, "elinewidth": 0.5}
        panel.errorbar(x.mean, y.mean, fmt=marker, ecolor=(colour, 0.4), **spread, **style)
        return x.mean, y.mean

    families, blue = fronts.selection.families, COLOURS[0]
    for trial in families.get(fronts.roles.bases.get(method, ""), []):
        draw(trial, "0.55", "s", filled=True)
    front = [t for t in families[method] if 2 * fronts.seeds_on_front(t) >= len(fronts.seeds)]
    points = {trial: draw(trial, blue, "o", trial in front) for trial in families[method]}
    line = sorted(points[trial] for trial in front)
    panel.plot([x for x, _ in line], [y for _, y in line], color=blue, linewidth=0.9)
    if fronts.seeds_chosen(chosen := max(points, key=fronts.seeds_chosen)):
        panel.plot(*points[chosen], "o", color=COLOURS[3], mfc="none", markersize=9)
    panel.set_title(fronts.contest.marked(method), fontsize="medium")
    panel.tick_params(labelbottom=True)
    add_grid(panel)
