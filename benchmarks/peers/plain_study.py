"""A study as one would script it: gensim, POT and scikit-learn, in two processes.

    python plain_study.py SEEDS GRAPH.npz...

It prints each cell's link AUC, parity gap and representation bias, as JSON.
"""

import json
import sys
from itertools import product
from multiprocessing import Pool
from pathlib import Path

import numpy as np
import ot
from gensim.models import Word2Vec
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

METHODS = "node2vec", "fairwalk", "fairdrop+node2vec", "fairot+node2vec"


def symmetric(edges: np.ndarray, n: int) -> sparse.csr_array:
    arcs = sparse.csr_array((np.ones(len(edges)), tuple(edges.T)), shape=(n, n))
    return arcs + arcs.T


def step_weights(method: str, edges: np.ndarray, codes: np.ndarray, rng) -> sparse.csr_array:
    if method.startswith("fairdrop"):
        survival = np.where(np.equal(*codes[edges].T), 0.2, 0.8)
        edges = edges[rng.random(len(edges)) < survival]
    weights = symmetric(edges, len(codes))
    if method == "fairwalk":
        arcs = weights.tocoo()
        weights.data /= (weights @ np.eye(3)[codes])[arcs.row, codes[arcs.col]]
    if method.startswith("fairot"):
        rows, first, second = weights.toarray(), codes == 0, codes == 1
        a, b, share = rows[first], rows[second], first.sum() / (codes >= 0).sum()
        plan = ot.emd([], [], ot.dist(a, b, "euclidean"), numItermax=10**7)
        rows[first] = share * a + (1 - share) * len(a) * sparse.csr_array(plan) @ b
        rows[second] = (1 - share) * b + share * len(b) * sparse.csr_array(plan.T) @ a
        weights = sparse.csr_array((rows + rows.T) / 2)
    return weights


def walks(weights: sparse.csr_array, rng) -> list[list[str]]:
    """One round, with all walks stepping together."""
    totals = np.concatenate([[0], np.cumsum(weights.data)])
    steps = [rng.permutation(np.flatnonzero(np.diff(weights.indptr)))]
    for _ in range(79):
        low, high = totals[weights.indptr[steps[-1]]], totals[weights.indptr[steps[-1] + 1]]
        steps.append(weights.indices[np.searchsorted(totals, rng.uniform(low, high), "right") - 1])
    return np.column_stack(steps).astype(str).tolist()


def with_negatives(edges: np.ndarray, links: sparse.csr_array, rng) -> tuple[np.ndarray, ...]:
    pairs = rng.integers(links.shape[0], size=(2 * len(edges), 2))
    pairs = pairs[(links[tuple(pairs.T)] == 0) & (pairs[:, 0] != pairs[:, 1])][: len(edges)]
    return np.vstack([edges, pairs]), np.arange(2 * len(edges)) < len(edges)


def cell(file: str, method: str, seed: int) -> dict[str, object]:
    stored, rng = np.load(file), np.random.default_rng(seed)
    edges, codes = rng.permutation(stored["edges"]), stored["codes"]
    training, learnt, _, test = np.split(edges, [len(edges) * tenths // 10 for tenths in (7, 8, 9)])
    corpus = []
    for done in range(10):
        if not done or method.startswith("fairdrop"):
            weights = step_weights(method, training, codes, rng)
        corpus += walks(weights, rng)
    words = Word2Vec(corpus, vector_size=128, window=10, sg=1, min_count=1, epochs=1, workers=1).wv
    vectors = np.zeros((len(codes), 128))
    vectors[list(map(int, words.index_to_key))] = words.vectors
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.01))
    pairs, truth = with_negatives(learnt, symmetric(edges, len(codes)), rng)
    model.fit(vectors[pairs].prod(axis=1), truth)
    pairs, truth = with_negatives(test, symmetric(edges, len(codes)), rng)
    scores = model.decision_function(vectors[pairs].prod(axis=1))
    accepted, intra = scores > np.median(scores), np.equal(*codes[pairs].T)
    attack = cross_val_score(model, vectors[codes >= 0], codes[codes >= 0], scoring="roc_auc")
    return {
        "dataset": Path(file).stem,
        "method": method,
        "auc": roc_auc_score(truth, scores),
        "statistical_parity": abs(accepted[intra].mean() - accepted[~intra].mean()),
        "representation_bias": attack.mean(),
    }


if __name__ == "__main__":
    cells = product(sys.argv[2:], METHODS, range(int(sys.argv[1])))
    with Pool(2) as pool:
        print(json.dumps(pool.starmap(cell, cells, chunksize=1)))
