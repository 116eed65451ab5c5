"""Time all of BiaScope's scores of its Facebook embedding, beside plain blocked NumPy.

Usage: EVENGRAPH_DATA=<mirror> OMP_NUM_THREADS=1 python benchmarks/audit_speed.py
"""

import os
import time
from pathlib import Path

import numpy as np
import pandas as pd

from evengraph import load_graph
from evengraph.metrics.node_scores import score_embedding
from evengraph.metrics.scored_embedding import LIST_LENGTHS

BLOCK = 256
ROUNDS = 7


def plain_numpy(graph, vectors):
    """Sparse products for the distances; blocked products and partial selection for the lists."""
    links, codes, n = graph.links, graph.attributes["gender"].codes, graph.n_nodes
    squares, longest = np.square(vectors).sum(axis=1), max(LIST_LENGTHS)
    sums, lists = np.zeros((2, n)), np.zeros((n, longest), dtype=int)
    for start in range(0, n, BLOCK):
        rows = np.arange(start, min(start + BLOCK, n))
        near = links[rows]
        for hop, within in enumerate([near, ((near + near @ links) > 0).astype(float)]):
            products = np.einsum("ij,ij->i", vectors[rows], within @ vectors)
            sums[hop, rows] = within.sum(axis=1) * squares[rows] - 2 * products + within @ squares
        scores = vectors[rows] @ vectors.T
        scores[near.nonzero()] = scores[np.arange(len(rows)), rows] = -np.inf
        best = np.argpartition(scores, -longest, axis=1)[:, -longest:]
        order = np.argsort(-np.take_along_axis(scores, best, axis=1), axis=1)
        lists[rows] = np.take_along_axis(best, order, axis=1)
    means = sums / graph.degrees
    shares = [(codes[lists[:, :k], None] == [0, 1]).mean(axis=1) for k in LIST_LENGTHS]
    group = np.where(codes[:, None] < 0, np.nan, 0.5 - np.array(shares))
    return means / means.max(axis=1, keepdims=True), group


def ours(graph, vectors):
    scored = score_embedding(graph, vectors)
    return np.array(list(scored.individual.values())), scored.group["gender"]


def main():
    data = Path(os.environ["EVENGRAPH_DATA"])
    edges = data / "facebook-e/facebook_combined.txt.gz"
    graph = load_graph(edges, data / "facebook-e/node_genders.txt", sensitive="gender")
    rows = pd.Index(pd.unique(np.loadtxt(edges, dtype=str).ravel())).get_indexer(graph.ids)
    vectors = np.load(data / "biascope/Facebook_Node2Vec_64_embedding.npy")[rows]
    # This also loads the compiled loops, which a process does once.
    for expected, found in zip(plain_numpy(graph, vectors), ours(graph, vectors), strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-9)
    seconds = {plain_numpy: [], ours: []}
    for _ in range(ROUNDS):
        for way, times in seconds.items():
            start = time.process_time()
            way(graph, vectors)
            times.append(time.process_time() - start)
    for way, times in seconds.items():
        print(f"{way.__name__}: {np.median(times):.3f} CPU s ({min(times):.3f}-{max(times):.3f})")
    print(f"Ratio of medians: {np.median(seconds[plain_numpy]) / np.median(seconds[ours]):.1f}")


if __name__ == "__main__":
    main()
