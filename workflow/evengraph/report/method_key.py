"""One colour and marker for each method, and the key that explains them."""

import math
from typing import Any

import pandas as pd
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D

from evengraph.report.drawing import COLOURS, MARKERS, PAGE_WIDTH

KEY_COLUMNS = 4
ROW_HEIGHT = 2.5
Style = dict[str, Any]


def method_styles(methods: list[str], controls: list[str]) -> dict[str, Style]:
    """Seven colours and eleven markers give 77 different pairs."""
    styles: dict[str, Style] = {}
    for i, method in enumerate(m for m in methods if m not in controls):
        styles[method] = {"color": COLOURS[i % len(COLOURS)], "marker": MARKERS[i % len(MARKERS)]}
    for i, method in enumerate(controls):
        styles[method] = {"color": "0.45", "marker": MARKERS[i % len(MARKERS)], "mfc": "white"}
    return {method: style | {"markersize": 5} for method, style in styles.items()}


def figure_with_key(
    rows: int, shown: pd.DataFrame, styles: dict[str, Style]
) -> tuple[Figure, list[SubFigure]]:
    """`shown` has the estimates that will be drawn."""
    present = set(shown["method"])
    short = set(shown.loc[(shown["seeds"] > 0) & (shown["seeds"] < shown["planned"]), "method"])
    handles = [
        Line2D([], [], linestyle="", label=method + " †" * (method in short), **style)
        for method, style in styles.items()
        if method in present
    ]
    heights = [ROW_HEIGHT] * rows + [0.17 * math.ceil(len(handles) / KEY_COLUMNS) + 0.3]
    figure = Figure(figsize=(PAGE_WIDTH, sum(heights)))
    *parts, key = figure.subfigures(len(heights), squeeze=False, height_ratios=heights).flat
    title = "Means over seeds, with 95% intervals. Controls are hollow."
    title += " †: some seeds gave no value." * bool(short)
    key.legend(handles=handles, loc="center", ncols=KEY_COLUMNS, title=title)
    return figure, parts
