"""Run a cell's stages in one process, at a size that suits the small graphs."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any

from evengraph.discovery import blaming
from evengraph.graph import Graph
from evengraph.methods.declaration import Method, Situation
from evengraph.methods.suitability import why_unsupported
from evengraph.methods.view import View
from evengraph.settings import Settings
from evengraph.study.chains import Step
from evengraph.study.in_process import fit_steps
from evengraph.tasks.cell import Cell
from evengraph.tasks.link.adjust import adjust_predictions
from evengraph.tasks.registry import TASKS
from evengraph.traits import Traits

QUICK = {"dim": 16, "walks_per_node": 5, "walk_length": 20, "window": 5, "subsample": 1}
QUICK_LIMITS = {"epochs": 8, "steps": 8, "samples": 20_000, "fair_steps": 2, "partners": 10}
SMALL_TASKS = {"clusters": 4, "influencers": 4, "cascades": 20, "pushed_items": 2}
SMALL_TASKS |= {"similar_items": 4}
Protect = tuple[str, ...]


def capped(method: Method[Any], limits: dict[str, int]) -> dict[str, int]:
    """Those of the method's defaults that have a limit, each cut down to it."""
    defaults = method.params().model_dump()
    return {
        key: min(defaults[key] or most, most) for key, most in limits.items() if key in defaults
    }


def quick_params(method: Method[Any], **params: Any) -> Settings:
    """A built-in method's parameters with a small budget."""
    quick = {key: value for key, value in QUICK.items() if key in method.params.model_fields}
    return method.params(**quick | capped(method, QUICK_LIMITS) | params)


def can_run(steps: Sequence[Step], graph: Graph, task: str, protect: Protect) -> bool:
    traits = Traits.of(graph)
    protected = TASKS[task].protects or {name: traits.attributes[name] for name in protect}
    situation = Situation(task, traits, protected)
    if any(why_unsupported(step.method, step.params, situation) for step in steps):
        return False
    return TASKS[task].obstacle(_options(task), traits, graph) is None


def stage(task: str, name: str, protect: Protect = ()) -> Any:
    """The stage's function, with the task's options filled in."""
    function = getattr(import_module(f"evengraph.tasks.{task}.{name}"), name)
    return partial(function, **TASKS[task].stages(_options(task), protect).get(name, {}))


def split_graph(graph: Graph, task: str, seed: int = 0) -> tuple[View, Any]:
    view = stage(task, "split")(graph, seed)
    return view, stage(task, "hold_out", tuple(graph.attributes)[:1])(graph, view, seed)


def predict_steps(
    steps: Sequence[Step], graph: Graph, task: str, protect: Protect, seed: int = 0
) -> tuple[Cell, Any, Any]:
    """Return the Cell to measure, what was held out, and the predictions."""
    view, held_out = split_graph(graph, task, seed)
    protect = tuple(TASKS[task].protects) or protect
    repaired, fitted = fit_steps(steps, view, protect, seed)
    predictions, last = stage(task, "predict")(fitted, held_out), steps[-1]
    if last.method.kind == "post-scores":
        with blaming(last.method.fit):
            predictions = adjust_predictions(
                last.method, last.params, view, protect, seed, held_out, predictions
            )
    return Cell(view.graph, repaired.expected_graph(), fitted, seed, 10, 0), held_out, predictions


def _options(task: str) -> Settings:
    options = TASKS[task].options
    return options(**{key: n for key, n in SMALL_TASKS.items() if key in options.model_fields})
