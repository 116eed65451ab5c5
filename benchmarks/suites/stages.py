"""Each loader of the mirror, and each task's measures."""

from dataclasses import replace

from evengraph.contract.cells import SMALL_TASKS, can_run, predict_steps, stage
from evengraph.tasks.registry import TASKS
from harness import header, measure_each, row
from inputs import PERMUTATIONS, first_attribute, load, mirrored_datasets, warmed_steps
from worker import timed

SMALL_TO_LARGE = "nba", "movielens-100k", "bail"


def loaded(name: str) -> str:
    with timed():
        graph = load(name)
    return f"{graph.n_nodes:,} | {graph.n_edges:,}"


def measured(task: str, name: str) -> bool:
    """Of random vectors. False if the graph does not suit the task."""
    graph, steps = load(name), warmed_steps("random", {}, "link")
    SMALL_TASKS.clear()  # So the tasks get their default options.
    if not can_run(steps, graph, task, protect := first_attribute(graph)):
        with timed():
            return False
    cell, *given = predict_steps(steps, graph, task, protect)
    with timed():
        stage(task, "measure", protect)(replace(cell, permutations=PERMUTATIONS), *given)
    return True


def run(only: list[str], seeds: int) -> None:
    header("Loader", "Nodes", "Edges", "CPU s")
    names = only or mirrored_datasets()
    for name, done in zip(names, measure_each(loaded, [(name,) for name in names]), strict=True):
        row(name, done.result, f"{done.seconds:.2f}")
    graphs = only or SMALL_TO_LARGE
    header("Measures, CPU s", *graphs)
    for task in TASKS:
        runs = measure_each(measured, [(task, name) for name in graphs])
        row(task, *(f"{done.seconds:.1f}" if done.result else "–" for done in runs))
