"""One look for all figures: sized for a paper's page, and safe for colour-blind readers."""

from collections.abc import Iterable
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from evengraph.storage import atomic

PAGE_WIDTH = 7.0
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000")
"""Okabe and Ito's palette, without the yellow that is faint on white."""
MARKERS = "os^DvPX*<>h"

matplotlib.rcParams.update(
    {
        "font.size": 8,
        "axes.titlesize": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "figure.constrained_layout.use": True,
        "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
        "text.parse_math": False,  # A $ in an attribute's name is text.
    }
)


def save_figure(figure: Figure, paths: Iterable[str]) -> None:
    for path in paths:
        undated = {"CreationDate": None} if Path(path).suffix == ".pdf" else None
        with atomic(path) as scratch:
            figure.savefig(scratch, dpi=220, metadata=undated)
