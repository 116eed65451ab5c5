"""The walk methods beside gensim on the same walks, and node2vec beside PecanPy and GRAPE."""

from dataclasses import replace
from unittest.mock import patch

import numpy as np

from evengraph.contract.cells import split_graph
from evengraph.methods import apply
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts import skipgram
from evengraph.methods.registry import all_methods
from evengraph.methods.view import View
from harness import COSTS, Outcome, costs, header, judged, measure, measure_each, qualities, row
from inputs import first_attribute, fit_ours, link_auc, load
from peers import walkers

GRAPHS = "facebook-e", "lastfm", "facebook-p"
METHODS = "node2vec", "fairwalk", "crosswalk"
WHOLE_PEERS = {"PecanPy": (walkers.pecanpy, "pecanpy"), "GRAPE": (walkers.grape, "ensmallen")}
"""They make their own walks. One seed is enough to find the fastest."""


def walks_of(name: str, view: View, seed: int) -> np.ndarray:
    """Fit the method with its trainer swapped out, to see what that would be given."""
    method, blank = all_methods()[name].value, np.zeros((view.graph.n_nodes, 1))
    with patch.object(skipgram, "train_skipgram", return_value=blank) as trainer:
        apply.embed(method, method.params(), view, first_attribute(view.graph), seed)
    return np.vstack(list(trainer.call_args.args[0]))


def race(graph: str, method: str, seeds: int) -> dict[str, list[Outcome]]:
    """By contestant, with the link AUC as the result."""
    views, truths = zip(*(split_graph(load(graph), "link", s) for s in range(seeds)), strict=True)
    n, edges = views[0].graph.n_nodes, views[0].graph.edges
    corpora = (walks_of(method, view, seed) for seed, view in enumerate(views))
    peers = {"gensim": [measure(walkers.gensim, n, c, seed) for seed, c in enumerate(corpora)]}
    for name, (fit, package) in WHOLE_PEERS.items() if method == "node2vec" else ():
        peers[name] = [measure(fit, n, edges, 0, package=package)]
    done = {name: [replace(o, result=Fitted(o.result)) for o in peers[name]] for name in peers}
    done["ours"] = measure_each(fit_ours, [(method, {}, v, seed) for seed, v in enumerate(views)])
    return {name: judged(runs, link_auc, truths[: len(runs)]) for name, runs in done.items()}


def run(only: list[str], seeds: int) -> None:
    header("Graph", "Method", "Peer", "Seeds", *COSTS, "Link AUC", "Difference")
    for graph in [name for name in only if name not in METHODS] or GRAPHS:
        for method in [name for name in only if name in METHODS] or METHODS:
            done = race(graph, method, seeds)
            ours = done.pop("ours")
            for peer, theirs in done.items():
                both = ours[: len(theirs)], theirs
                row(graph, method, peer, len(theirs), *costs(*both), *qualities(*both))
