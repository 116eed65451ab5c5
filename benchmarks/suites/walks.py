"""The walk methods beside gensim on the same walks, and node2vec beside PecanPy and GRAPE."""

from dataclasses import replace
from itertools import product
from unittest.mock import patch

import numpy as np

from evengraph.contract.cells import split_graph
from evengraph.methods import apply
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts import skipgram
from evengraph.methods.registry import all_methods
from evengraph.methods.view import View
from harness import (
    COSTS,
    Outcome,
    among,
    costs,
    graphs_in,
    header,
    judged,
    measure,
    measure_each,
    qualities,
    row,
)
from inputs import first_attribute, fit_ours, link_auc, load
from peers import walkers

GRAPHS = "facebook-e", "lastfm", "facebook-p"
METHODS = "node2vec", "fairwalk", "crosswalk"
WHOLE_PEERS = {"PecanPy": (walkers.pecanpy, "pecanpy"), "GRAPE": (walkers.grape, "ensmallen")}
"""They make their own walks, so they race node2vec only."""
PEERS = "gensim", *WHOLE_PEERS


def walks_of(name: str, view: View, seed: int) -> np.ndarray:
    """Fit the method with its trainer swapped out, to see what that would be given."""
    method, blank = all_methods()[name].value, np.zeros((view.graph.n_nodes, 1))
    with patch.object(skipgram, "train_skipgram", return_value=blank) as trainer:
        apply.embed(method, method.params(), view, first_attribute(view.graph), seed)
    return np.vstack(list(trainer.call_args.args[0]))


def fit_peer(peer: str, method: str, view: View, seed: int) -> Outcome:
    if peer in WHOLE_PEERS:
        fit, package = WHOLE_PEERS[peer]
        done = measure(fit, view.graph.n_nodes, view.graph.edges, seed, package=package)
    else:
        done = measure(walkers.gensim, view.graph.n_nodes, walks_of(method, view, seed), seed)
    return replace(done, result=Fitted(done.result))


def race(graph: str, method: str, peers: list[str], seeds: int) -> None:
    views, truths = zip(*(split_graph(load(graph), "link", s) for s in range(seeds)), strict=True)
    ours = measure_each(fit_ours, [(method, {}, view, seed) for seed, view in enumerate(views)])
    ours = judged(ours, link_auc, truths)
    for peer in peers:
        theirs = [fit_peer(peer, method, view, seed) for seed, view in enumerate(views)]
        both = ours, judged(theirs, link_auc, truths)
        row(graph, method, peer, seeds, *costs(*both), *qualities(*both))


def run(only: list[str], seeds: int) -> None:
    header("Graph", "Method", "Peer", "Seeds", *COSTS, "Link AUC", "Difference")
    for graph, method in product(graphs_in(only, GRAPHS), among(only, METHODS)):
        peers = [p for p in among(only, PEERS) if method == "node2vec" or p not in WHOLE_PEERS]
        if peers:
            race(graph, method, peers, seeds)
