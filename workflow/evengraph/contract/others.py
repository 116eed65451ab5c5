"""What a plug-in's dataset or measure must do."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from evengraph.contract.cells import can_run, predict_steps, stage
from evengraph.contract.checks import Check, Doubt, quick_step, require
from evengraph.contract.graphs import AWKWARD, random_graph
from evengraph.contract.methods import ONE, sample_graphs
from evengraph.datasets.declaration import Dataset
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.metrics.declaration import Measure
from evengraph.storage import fingerprint
from evengraph.tasks.cell import Cell
from evengraph.tasks.plugin_measure import take_measure
from evengraph.tasks.sheet import Sheet

METHODS = {"rank": ("pagerank",), "triple": ("dkge",)}
USUAL_METHODS = ("svd", "constant", "adamic-adar")
"""Good vectors, one class only, and no vectors."""


def dataset_checks(dataset: Dataset[Any]) -> Iterator[Check]:
    yield Check.of(loads_the_same_sound_graph_twice, dataset.id, dataset)
    yield Check.of(can_be_split, dataset.id, dataset)


def loads_the_same_sound_graph_twice(dataset: Dataset[Any]) -> None:
    first, second = (fingerprint(dataset.read_plugin(dataset.params())) for _ in range(2))
    require(first == second, "Two loads differ. Give a generator a seed among its parameters.")


def can_be_split(dataset: Dataset[Any]) -> None:
    graph = dataset.read_plugin(dataset.params())
    tasks = [task for task in ("link", "node") if can_run([], graph, task, ())]
    require(tasks, "It is too small or too dense to predict links or labels in.", Doubt)
    for task in tasks:
        predict_steps([quick_step("degree")], graph, task, ())
    require(graph.attributes, "It has no sensitive attribute.", Doubt)


def measure_checks(measure: Measure) -> Iterator[Check]:
    kinds = {"plain": sample_graphs()[0]} | {k: random_graph(**o) for k, o in AWKWARD.items()}
    for task in measure.tasks:
        cells = [
            (f"{name}, {kind}, {task}", (name, graph, task))
            for name in METHODS.get(task, USUAL_METHODS)
            for kind, graph in kinds.items()
            if can_run([quick_step(name)], graph, task, ONE)
        ]
        for case, cell in cells:
            yield Check.of(gives_the_same_number_or_reason_twice, case, measure, *cell)
        yield Check.of(has_a_value_somewhere, task, measure, [cell for _, cell in cells])
        yield Check.of(has_a_name_of_its_own, task, measure, *cells[0][1])


def gives_the_same_number_or_reason_twice(measure: Measure, *cell: Any) -> None:
    first, second = (_take(measure, *cell).values for _ in range(2))
    require(first == second, "Two runs differ. Take all randomness from `evidence.seed`.")


def has_a_value_somewhere(measure: Measure, cells: list[tuple[str, Graph, str]]) -> None:
    values = (row[2] for cell in cells for row in _take(measure, *cell).values)
    require(any(value is not None for value in values), "It is undefined in every sample cell.")


def has_a_name_of_its_own(measure: Measure, name: str, graph: Graph, task: str) -> None:
    cell, held_out, predictions = _cell(name, graph, task)
    builtin = stage(task, "measure")(replace(cell, permutations=1), held_out, predictions)
    require(measure.id not in {row[1] for row in builtin.values}, "A built-in measure has its id.")


def _take(measure: Measure, name: str, graph: Graph, task: str) -> Sheet:
    cell, held_out, predictions = _cell(name, graph, task)
    return take_measure(measure, View(cell.training, task), 0, cell.fitted, held_out, predictions)


@cache
def _cell(name: str, graph: Graph, task: str) -> tuple[Cell, Any, Any]:
    return predict_steps([quick_step(name)], graph, task, ONE)
