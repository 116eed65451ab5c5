"""Every method at Pokec's size, with its default parameters."""

from typing import Any

from evengraph.contract.cells import can_run, predict_steps, stage
from evengraph.methods.registry import all_methods
from evengraph.study.in_process import fit_steps
from harness import header, measure, row
from inputs import first_attribute, load, warmed_steps
from worker import timed

NODES, DEGREE = 68_000, 2 * 600 / 68


def fit(name: str, nodes: int, params: dict[str, Any]) -> str:
    """Return the task. A method that follows an embedder gets random vectors."""
    method, graph = all_methods()[name].value, load("generator", nodes=nodes, degree=DEGREE)
    task, protect = method.supports.tasks[0], first_attribute(graph)
    steps = warmed_steps(f"random+{name}" if method.kind.startswith("post") else name, params, task)
    if not can_run(steps, graph, task, protect):
        raise SystemExit(f"{name} declines {nodes:,} nodes.")
    if method.kind == "post-scores":
        with timed():  # It needs predictions, so the cell's split and scores count too.
            predict_steps(steps, graph, task, protect)
    else:
        view = stage(task, "split")(graph, 0)
        with timed():
            fit_steps(steps, view, protect)
    return task


def run(only: list[str], seeds: int) -> None:
    header("Method", "Task", "CPU s", "Peak MiB")
    for name in only or sorted(all_methods()):
        done = measure(fit, name, NODES, {})
        row(f"`{name}`", done.result, f"{done.seconds:,.1f}", f"{done.peak_mb:,.0f}")
