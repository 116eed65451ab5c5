"""Run a contestant on one thread, and print tables."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import pandas as pd

from evengraph.report.estimates import Estimate
from evengraph.study.graphs import builtin_datasets
from evengraph.study.warm import THREADS

HERE = Path(__file__).parent
PEERS = HERE.parent / ".peers"
ONE_THREAD = dict.fromkeys((*THREADS, "NUMBA_NUM_THREADS", "RAYON_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Outcome:
    result: Any
    seconds: float
    peak_mb: float


def measure(function: Callable[..., Any], *arguments: Any, package: str | None = None) -> Outcome:
    return measure_each(function, [arguments], package)[0]


def measure_each(
    function: Callable[..., Any], calls: list[tuple[Any, ...]], package: str | None = None
) -> list[Outcome]:
    """The calls share a process, so each peak is the highest so far.

    A peer's `package` is installed with its own dependencies, which then shadow ours.
    """
    environment = os.environ | ONE_THREAD | {"PYTHONWARNINGS": "ignore"}
    if package:
        if not (PEERS / package).exists():
            install = "-m", "pip", "install", "--quiet", "--target", PEERS / package, package
            subprocess.run([sys.executable, *install], check=True)
        environment["PYTHONPATH"] = str(PEERS / package)
    with NamedTemporaryFile() as file:
        Path(file.name).write_bytes(pickle.dumps((function, calls)))
        command = [sys.executable, HERE / "worker.py", file.name]
        subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
        return [Outcome(*each) for each in pickle.loads(Path(file.name).read_bytes())]


def judged(runs: list[Outcome], judge: Callable[..., float], truths: list[Any]) -> list[Outcome]:
    """Replace each result by its quality."""
    return [replace(o, result=judge(o.result, t)) for o, t in zip(runs, truths, strict=True)]


def among(only: list[str], names: Collection[str]) -> list[str]:
    """The names that were asked for, or else all."""
    return [name for name in only if name in names] or list(names)


def graphs_in(only: list[str], usual: Collection[str]) -> list[str]:
    """Any built-in dataset may be asked for."""
    return [name for name in only if name in builtin_datasets()] or list(usual)


def header(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


COSTS = "CPU s", "Ratio", "Peak MiB"


def costs(ours: list[Outcome], theirs: list[Outcome]) -> list[str]:
    """The cells under COSTS, each as "ours / theirs"."""
    own, other = (sum(o.seconds for o in runs) / len(runs) for runs in (ours, theirs))
    peaks = " / ".join(f"{max(o.peak_mb for o in runs):,.0f}" for runs in (ours, theirs))
    return [f"{own:.3g} / {other:.3g}", f"{other / own:.1f}", peaks]


def qualities(ours: list[Outcome], theirs: list[Outcome]) -> list[str]:
    """The mean results, and their difference paired by seed, with its 95% interval."""
    own, other = (pd.Series([o.result for o in runs]) for runs in (ours, theirs))
    return [f"{own.mean():.3f} / {other.mean():.3f}", str(Estimate.of(own - other))]
