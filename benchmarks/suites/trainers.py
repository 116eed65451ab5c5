"""node2vec with our skip-gram trainer and with `trainer: gensim`, on every graph of the mirror."""

import numpy as np

from evengraph.contract.cells import split_graph
from harness import COSTS, costs, header, judged, measure_each, qualities, row
from inputs import fit_ours, link_auc, load, mirrored_datasets

TOKENS, LENGTH = 600_000, 40
"""Each graph gets as many rounds of short walks as come nearest to this, from 1 to 10."""


def run(only: list[str], seeds: int) -> None:
    header("Graph", "Walks", *COSTS, "Link AUC", "Difference")
    for name in only or mirrored_datasets():
        graph = load(name)
        rounds = int(np.clip(round(TOKENS / LENGTH / graph.n_nodes), 1, 10))
        views, truths = zip(*(split_graph(graph, "link", s) for s in range(seeds)), strict=True)
        both = []
        for trainer in ("numba", "gensim"):
            params = {"trainer": trainer, "walks_per_node": rounds, "walk_length": LENGTH}
            calls = [("node2vec", params, view, seed) for seed, view in enumerate(views)]
            both.append(judged(measure_each(fit_ours, calls), link_auc, truths))
        row(name, f"{rounds} × {LENGTH}", *costs(*both), *qualities(*both))
