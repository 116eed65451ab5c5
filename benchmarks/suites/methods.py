"""Every method at Pokec's size, and at a tenth of it."""

from typing import Any

from evengraph.contract.cells import can_run, capped, fit_steps, predict_steps, stage
from evengraph.methods.registry import all_methods
from harness import header, measure_each, row
from inputs import first_attribute, load, warmed_steps
from worker import timed

NODES, DEGREE = (6_800, 68_000), 2 * 600 / 68
SHORT = {"epochs": 2, "steps": 2, "fair_steps": 2, "walks_per_node": 1}
"""Time is linear in each of these, so a short fit shows how it grows with the graph."""
ALL_WALKS = "glove", "monet"
"""They hold the counts of all their walks, so they get the default number."""
SAMPLES_PER_NODE = 100


def fit(name: str, nodes: int) -> str:
    """Return the task. A method that follows an embedder gets random vectors."""
    method, graph = all_methods()[name].value, load("generator", nodes=nodes, degree=DEGREE)
    params: dict[str, Any] = capped(method, SHORT) | {"samples": SAMPLES_PER_NODE * nodes}
    if name in ALL_WALKS:
        del params["walks_per_node"]
    task, protect = method.supports.tasks[0], first_attribute(graph)
    steps = warmed_steps(f"random+{name}" if method.kind.startswith("post") else name, params, task)
    if not can_run(steps, graph, task, protect):
        raise SystemExit(f"{name} declines {nodes:,} nodes.")
    view = stage(task, "split")(graph, 0)
    with timed():
        if method.kind == "post-scores":
            predict_steps(steps, graph, task, protect)
        else:
            fit_steps(steps, view, protect)
    return task


def run(only: list[str], seeds: int) -> None:
    header("Method", "Task", "CPU s", "Growth", "Peak MiB", "Growth")
    for name in only or sorted(all_methods()):
        small, large = measure_each(fit, [(name, nodes) for nodes in NODES])
        seconds = f"{large.seconds:.1f}", f"{large.seconds / small.seconds:.0f}×"
        memory = f"{large.peak_mb:,.0f}", f"{large.peak_mb / small.peak_mb:.1f}×"
        row(f"`{name}`", large.result, *seconds, *memory)
