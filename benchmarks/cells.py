"""Run all stages of one cell in this process, and time each."""

import time
from collections.abc import Callable
from typing import Any

from evengraph.contract.cells import split_graph, stage
from evengraph.graph import Graph
from evengraph.study.chains import Step
from evengraph.study.in_process import fit_steps
from evengraph.tasks.cell import Cell
from inputs import PERMUTATIONS, first_attribute, load, warmed_steps
from worker import timed


def stage_seconds(steps: list[Step], source: Callable[[], Graph]) -> dict[str, float]:
    seconds = {}

    def clocked(name: str, work: Callable[..., Any], *arguments: Any) -> Any:
        start = time.process_time()
        result = work(*arguments)
        seconds[name] = time.process_time() - start
        return result

    graph = clocked("load", source)
    view, held_out = clocked("split", split_graph, graph, "link")
    repaired, fitted = clocked("fit", fit_steps, steps, view, first_attribute(graph))
    predictions = clocked("predict", stage("link", "predict"), fitted, held_out)
    cell = Cell(view.graph, repaired.expected_graph(), fitted, 0, 10, PERMUTATIONS)
    clocked("measure", stage("link", "measure"), cell, held_out, predictions)
    return seconds


def whole_cell(
    chain: str, params: dict[str, Any], dataset: str, dials: dict[str, Any]
) -> dict[str, float]:
    """Of link prediction. A cell on a tiny graph comes first, to load the compiled loops."""
    steps = warmed_steps(chain, params, "link")
    stage_seconds(warmed_steps("svd", {}, "link"), lambda: load("generator", nodes=200))
    with timed():
        return stage_seconds(steps, lambda: load(dataset, **dials))
