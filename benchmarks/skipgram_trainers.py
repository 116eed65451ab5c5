"""Fit node2vec with both skip-gram trainers on the same walks, and print time and quality.

    python benchmarks/skipgram_trainers.py MIRROR [--tokens N] [--seeds N] [DATASET...]

With --tokens, a graph whose default walks are longer than that in all gets fewer, shorter ones.
Each cell reads "ours / gensim". Accuracy is that of node labels, from the link task's vectors.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from fit_costs import load
from sklearn.metrics import roc_auc_score

from evengraph.columns import Categorical
from evengraph.graph import Graph
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import WalkParams
from evengraph.methods.parts.walk_embedding import embed_walks
from evengraph.metrics.leakage import linear_attacker, representation_bias
from evengraph.study.graphs import builtin_datasets
from evengraph.tasks.link import hold_out as link_hold_out
from evengraph.tasks.link import predict as link_predict
from evengraph.tasks.link import split as link_split
from evengraph.tasks.node import hold_out as node_hold_out
from evengraph.tasks.node import predict as node_predict
from evengraph.tasks.node import split as node_split

EDGE_SHARES, LABEL_SHARES = [0.7, 0.1, 0.1, 0.1], [0.5, 0.25, 0.25]


def budget(graph: Graph, tokens: float) -> dict[str, int]:
    per_node, default = tokens / graph.n_nodes, WalkParams()
    if per_node >= default.walks_per_node * default.walk_length:
        return {"walks_per_node": default.walks_per_node, "walk_length": default.walk_length}
    return {"walks_per_node": int(np.clip(per_node // 40, 1, 10)), "walk_length": 40}


def accuracy(graph: Graph, fitted: Fitted, seed: int) -> float:
    view = node_split.split(graph, seed, LABEL_SHARES)
    held_out = node_hold_out.hold_out(graph, view, seed, LABEL_SHARES)
    guesses = node_predict.predict(fitted, held_out).probabilities.argmax(axis=1)
    test = held_out.evaluated["test"]
    return np.mean((guesses == test.codes)[test.known])


def figures(graph: Graph, params: WalkParams, seed: int) -> list[float]:
    view = link_split.split(graph, seed, EDGE_SHARES)
    held_out = link_hold_out.hold_out(graph, view, seed, EDGE_SHARES, [], [])
    embed_walks(view, params.model_copy(update={"walks_per_node": 1, "walk_length": 2}), seed)
    start = time.process_time()
    fitted = embed_walks(view, params, seed)
    seconds = time.process_time() - start
    scores = link_predict.predict(fitted, held_out).scores["test"]
    groups = [a for a in graph.attributes.values() if isinstance(a, Categorical)]
    return [
        seconds,
        roc_auc_score(held_out.evaluated["test"].truth, scores),
        accuracy(graph, fitted, seed) if graph.label else np.nan,
        representation_bias(fitted.vectors(), groups[0], linear_attacker, 0) if groups else np.nan,
    ]


def main(mirror: Path, datasets: list[str], tokens: float, seeds: int) -> None:
    print("| Graph | Walks | CPU s | Ratio | Link AUC | Accuracy | RB |\n|---|--:|" + "--:|" * 5)
    for name in datasets or sorted(n for n in builtin_datasets() if (mirror / n).is_dir()):
        graph = load(name, mirror)
        walks = budget(graph, tokens)
        ours, theirs = (
            np.mean([figures(graph, WalkParams(trainer=t, **walks), s) for s in range(seeds)], 0)
            for t in ("numba", "gensim")
        )
        cost = f"{ours[0]:.1f} / {theirs[0]:.1f} | {theirs[0] / ours[0]:.1f}"
        both = zip(ours[1:], theirs[1:], strict=True)
        quality = " | ".join("–" if np.isnan(a) else f"{a:.3f} / {b:.3f}" for a, b in both)
        size = " × ".join(map(str, walks.values()))
        print(f"| {name} | {size} | {cost} | {quality} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("datasets", nargs="*")
    parser.add_argument("--tokens", type=float, default=np.inf)
    parser.add_argument("--seeds", type=int, default=1)
    main(**vars(parser.parse_intermixed_args()))
