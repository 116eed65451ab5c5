"""GCN, GraphSAGE, GAT and VGAE beside PyTorch Geometric."""

from dataclasses import replace
from itertools import product

import numpy as np

from evengraph.contract.cells import split_graph
from evengraph.methods.fitted import Fitted, dot_scorer
from evengraph.methods.parts.inputs import SCALINGS
from evengraph.methods.parts.supervised import Labels
from evengraph.methods.view import View
from harness import (
    COSTS,
    Outcome,
    among,
    costs,
    graphs_in,
    header,
    judged,
    measure_each,
    qualities,
    row,
)
from inputs import QUALITY, fit_ours, load
from peers import geometric

EPOCHS = 200
GRAPHS = "cora", "bail"
"""Cora is small, with a bag of words. Bail has 60 times the edges, and a few dense features."""
METHODS = "gcn", "sage", "gat", "vgae"
PACKAGE = "torch_geometric"


def peer_data(view: View, seed: int) -> dict[str, np.ndarray]:
    data = {
        "features": SCALINGS["numeric"](view.graph.features).toarray().astype(np.float32),
        "arcs": np.array(view.graph.adjacency.nonzero(), dtype=np.int64),
    }
    if view.task == "node":
        labels = Labels(view, seed, balanced=False)
        data |= {name: getattr(labels, name).numpy() for name in ("codes", "fitted", "aside")}
    return data


def race(graph: str, method: str, seeds: int) -> list[list[Outcome]]:
    task = "link" if method == "vgae" else "node"
    views, truths = zip(*(split_graph(load(graph), task, s) for s in range(seeds)), strict=True)
    calls = [(method, {"epochs": EPOCHS}, view, seed) for seed, view in enumerate(views)]
    ours = measure_each(fit_ours, calls)
    calls = [(method, peer_data(view, seed), EPOCHS, seed) for seed, view in enumerate(views)]
    calls = [(method, calls[0][1], 1, 0), *calls]  # One epoch warms it up.
    if task == "link":
        theirs = measure_each(geometric.autoencode, [call[1:] for call in calls], PACKAGE)[1:]
        theirs = [replace(o, result=Fitted(o.result, dot_scorer(o.result))) for o in theirs]
    else:
        theirs = measure_each(geometric.classify, calls, PACKAGE)[1:]
        theirs = [replace(o, result=Fitted(class_probabilities=o.result)) for o in theirs]
    return [judged(runs, QUALITY[task], truths) for runs in (ours, theirs)]


def run(only: list[str], seeds: int) -> None:
    header("Graph", "Method", *COSTS, "Accuracy or AUC", "Difference")
    for graph, method in product(graphs_in(only, GRAPHS), among(only, METHODS)):
        both = race(graph, method, seeds)
        row(graph, method, *costs(*both), *qualities(*both))
