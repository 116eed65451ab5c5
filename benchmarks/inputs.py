"""The graphs and splits that the benchmarks share, and our own contestant."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from evengraph.contract.cells import quick_params, stage
from evengraph.graph import Graph
from evengraph.methods.fitted import Fitted
from evengraph.methods.registry import all_methods
from evengraph.methods.view import View
from evengraph.metrics.utility import accuracy, auc
from evengraph.study.chains import Chains, Step
from evengraph.study.design import Design
from evengraph.study.graphs import builtin_datasets
from evengraph.study.in_process import fit_steps
from worker import timed

PERMUTATIONS = Design.model_fields["permutations"].default


def mirror() -> Path:
    return Path(os.environ["EVENGRAPH_DATA"]).resolve()


def mirrored_datasets() -> list[str]:
    files = {name: declared.value.files for name, declared in builtin_datasets().items()}
    return [n for n, own in files.items() if own and all((mirror() / f).exists() for f in own)]


@cache
def load(name: str, **params: Any) -> Graph:
    dataset = builtin_datasets()[name].value
    return dataset.read({file: mirror() / file for file in dataset.files}, dataset.params(**params))


def first_attribute(graph: Graph) -> tuple[str, ...]:
    return tuple(graph.attributes)[:1]


def warmed_steps(chain: str, params: dict[str, Any], task: str) -> list[Step]:
    """Each step takes the parameters that it has. A tiny fit loads their libraries and loops."""
    steps, tiny = Chains(all_methods(), {}).steps(chain), load("generator", nodes=200)
    trainer = {key: params[key] for key in params.keys() & {"trainer"}}
    quick = [Step(step.method, step.source, quick_params(step.method, **trainer)) for step in steps]
    fit_steps(quick, stage(task, "split")(tiny, 0), first_attribute(tiny))
    fields = [step.method.params.model_fields for step in steps]
    return [
        step.with_params({key: params[key] for key in params.keys() & own}, chain)
        for step, own in zip(steps, fields, strict=True)
    ]


def fit_ours(chain: str, params: dict[str, Any], view: View, seed: int) -> Fitted:
    steps = warmed_steps(chain, params, view.task)
    with timed():
        return fit_steps(steps, view, first_attribute(view.graph), seed)[1]


def link_auc(fitted: Fitted, held_out: Any) -> float:
    scores = stage("link", "predict")(fitted, held_out).scores["test"]
    return auc(held_out.evaluated["test"].truth, scores)


def node_accuracy(fitted: Fitted, held_out: Any) -> float:
    chances = stage("node", "predict")(fitted, held_out).probabilities
    test = held_out.evaluated["test"]
    return accuracy(test.codes[test.known], chances.argmax(axis=1)[test.known])


QUALITY = {"link": link_auc, "node": node_accuracy}
