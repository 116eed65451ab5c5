"""One colour and marker for each method, and the key that explains them."""

import math
from collections.abc import Collection
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D

from evengraph.report.drawing import COLOURS, MARKERS, PAGE_WIDTH
from evengraph.report.flags import FLAG

KEY_COLUMNS = 4
KEY_LETTERS = 125
"""About as many as fit across the page."""
ROW_HEIGHT = 2.5
Style = dict[str, Any]
SYMBOLS = {"o": "circle", "s": "square", "D": "diamond", "P": "cross", "X": "x", "*": "star"}
SYMBOLS |= {"^": "triangle-up", "v": "triangle-down", "<": "triangle-left", ">": "triangle-right"}
SYMBOLS |= {"h": "hexagon"}


def method_styles(methods: list[str], controls: list[str]) -> dict[str, Style]:
    """Seven colours and eleven markers give 77 different pairs."""
    styles: dict[str, Style] = {}
    for i, method in enumerate(m for m in methods if m not in controls):
        styles[method] = {"color": COLOURS[i % len(COLOURS)], "marker": MARKERS[i % len(MARKERS)]}
    for i, method in enumerate(controls):
        styles[method] = {"color": "0.45", "marker": MARKERS[i % len(MARKERS)], "mfc": "white"}
    return {method: style | {"markersize": 5} for method, style in styles.items()}


def page_mark(style: Style) -> dict[str, str]:
    """The same look in Plotly's words."""
    symbol = SYMBOLS[style["marker"]] + "-open" * ("mfc" in style)
    return {"color": to_hex(style["color"]), "symbol": symbol}


def figure_with_key(
    rows: int, shown: pd.DataFrame, styles: dict[str, Style], flagged: Collection[str] = ()
) -> tuple[Figure, list[SubFigure]]:
    """`shown` has the estimates that will be drawn."""
    present = set(shown["method"])
    short = set(shown.loc[(shown["seeds"] > 0) & (shown["seeds"] < shown["planned"]), "method"])
    labels = {
        m: m + " †" * (m in short) + f" {FLAG}" * (m in flagged) for m in styles if m in present
    }
    handles = [Line2D([], [], linestyle="", label=labels[m], **styles[m]) for m in labels]
    widest = max(map(len, labels.values()), default=0)
    columns = max(1, min(KEY_COLUMNS, KEY_LETTERS // (widest + 8)))
    heights = [ROW_HEIGHT] * rows + [0.17 * math.ceil(len(handles) / columns) + 0.45]
    figure = Figure(figsize=(PAGE_WIDTH, sum(heights)))
    *parts, key = figure.subfigures(len(heights), squeeze=False, height_ratios=heights).flat
    title = "Means over seeds, with 95% intervals." if (shown["seeds"] > 1).any() else "One seed."
    title += " Controls are hollow." * any("mfc" in styles[method] for method in labels)
    marks = ["†: some seeds gave no value."] * bool(short)
    marks += [f"{FLAG}: predicts nothing."] * bool(present & set(flagged))
    title = "\n".join(filter(None, [title, " ".join(marks)]))
    key.legend(handles=handles, loc="center", ncols=columns, title=title)
    return figure, parts


def add_grid(panel: Axes) -> None:
    panel.grid(color="0.92", linewidth=0.6)
    panel.set_axisbelow(True)


def nothing_to_draw(why: str) -> Figure:
    """A planned figure must be written, even if the results leave it empty."""
    figure = Figure(figsize=(PAGE_WIDTH, 0.4))
    figure.text(0.5, 0.5, why, ha="center", va="center")
    return figure
