"""What a cached file holds: a stage's output, and what it cost to get there."""

import resource
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evengraph import storage


@dataclass(frozen=True, eq=False)
class Product:
    value: Any
    fit_seconds: dict[str, float]
    """By stage, for this job and those before it."""
    peak_mb: float
    """The most that any of those jobs held in memory."""


def load_product(path: str | Path) -> Product:
    return storage.load(path, Product)


def own_peak_mb() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
