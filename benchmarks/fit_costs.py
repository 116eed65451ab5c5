"""Fit every method once with its defaults, each in its own process, and print time and memory.

    python benchmarks/fit_costs.py MIRROR [DATASET] [METHOD...]

A method that needs features and labels gets G1 with as many nodes.
"""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

from evengraph.graph import Graph
from evengraph.methods import apply
from evengraph.methods.registry import all_methods
from evengraph.methods.view import View
from evengraph.stopwatch import Stopwatch
from evengraph.study.config import Study
from evengraph.study.graphs import builtin_datasets
from evengraph.study.products import own_peak_mb

SHARES = {"link": "edge_split", "node": "label_split"}


def load(name: str, mirror: Path, **params: int) -> Graph:
    dataset = builtin_datasets()[name].value
    return dataset.read({file: mirror / file for file in dataset.files}, dataset.params(**params))


def training_view(graph: Graph, task: str) -> View:
    shares = [Study.model_fields[SHARES[task]].default] if task in SHARES else []
    return import_module(f"evengraph.tasks.{task}.split").split(graph, 0, *shares)


def fit_once(mirror: Path, dataset: str, name: str, task: str) -> None:
    methods, graph, watch = all_methods(), load(dataset, mirror), Stopwatch()
    method = methods[name].value
    if method.supports.features == "required":
        graph = load("g1", mirror, nodes=graph.n_nodes)
    view, svd = training_view(graph, task), methods["svd"].value
    arguments = method, method.params(), view, tuple(graph.attributes)[:1], 0
    post = method.kind == "post-embedding"
    fitted = [apply.embed(svd, svd.params(), view, (), 0)] if post else []
    stage = {"repair": apply.repair, "post-embedding": apply.adjust_embedding}.get(
        method.kind, apply.embed
    )
    with watch.running():
        stage(*arguments, *fitted)
    print(f"| `{name}` | {task} | {watch.seconds:.1f} | {own_peak_mb():.0f} |", file=sys.stderr)


def main(mirror: str, dataset: str = "lastfm", *names: str) -> None:
    for name, declared in all_methods().items():
        method = declared.value
        if method.kind == "post-scores" or (names and name not in names):
            continue
        by_task = name in ("inform-graph", "inform-model")
        for task in ("link", "cluster", "rank") if by_task else method.supports.tasks[:1]:
            command = [sys.executable, __file__, "--once", mirror, dataset, name, task]
            subprocess.run(command, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    if sys.argv[1] == "--once":
        fit_once(Path(sys.argv[2]), *sys.argv[3:])
    else:
        main(*sys.argv[1:])
