"""What a cached file holds: a stage's output, what it came from, and what it cost."""

import resource
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evengraph import storage


@dataclass(frozen=True)
class Provenance:
    """What a job and those before it used, as each found it when it ran."""

    data: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each file, and under `graph` that of the graph as it was loaded."""
    code: dict[str, str] = field(default_factory=dict)
    """By stage, with the id of its dataset, method or measure."""
    libraries: tuple[str, ...] = ()

    def __or__(self, other: "Provenance") -> "Provenance":
        libraries = tuple(sorted({*self.libraries, *other.libraries}))
        return Provenance(self.data | other.data, self.code | other.code, libraries)


@dataclass(frozen=True, eq=False)
class Product:
    value: Any
    fit_seconds: dict[str, float]
    """By stage, for this job and those before it."""
    peak_mb: float
    """The most that any of those jobs held in memory."""
    provenance: Provenance = field(default_factory=Provenance)


def load_product(path: str | Path) -> Product:
    return storage.load(path, Product)


def own_peak_mb() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
