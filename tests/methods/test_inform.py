import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist

from evengraph.methods.apply import adjust_embedding, embed, repair
from evengraph.methods.inform import graph as inform_graph
from evengraph.methods.inform.result import smoothed
from evengraph.methods.view import View
from evengraph.metrics import similarity as similarities
from evengraph.metrics.individual import individual_bias
from evengraph.metrics.similarity import laplacian, normalised, similarity, similarity_for
from samples import METHODS, random_graph

PLAIN = {"rank": "pagerank", "cluster": "spectral", "link": "line"}
GRAPH = random_graph(40, weighted=True)
CONNECTED = GRAPH.adjacency[:39][:, :39].sorted_indices()


def result(task, stage=None, strength=0):
    view, plain = View(random_graph(80), task), METHODS[PLAIN[task]]
    budget = {"samples": 100_000, "dim": 16} if task == "link" else {}
    method = METHODS[f"inform-{stage or 'result'}"]
    own = {method.strength: strength}
    if stage == "model":
        return embed(method, method.params(**own, **budget), view, (), 0).vectors()
    seen = repair(method, method.params(**own), view, (), 0) if stage == "graph" else view
    fitted = embed(plain, plain.params(**budget), seen, (), 0)
    if stage == "result":
        fitted = adjust_embedding(method, method.params(**own), view, (), 0, fitted)
    return fitted.vectors()


@pytest.mark.parametrize("kind", ["jaccard", "cosine"])
def test_similarity_equals_scipy_in_any_blocks(kind, monkeypatch):
    monkeypatch.setattr(similarities, "PATHS_AT_ONCE", 500)
    rows = CONNECTED.toarray() > 0 if kind == "jaccard" else CONNECTED.toarray()
    expected = 1 - cdist(rows, rows, kind)
    np.testing.assert_allclose(
        similarity(CONNECTED, kind, filtered=False).toarray(), expected, atol=1e-12
    )
    entries = expected[expected > 1e-12]
    filtered = expected * (expected >= entries.mean() + 0.75 * entries.std())
    np.testing.assert_allclose(
        similarity(CONNECTED, kind, filtered=True).toarray(), filtered, atol=1e-12
    )


def test_on_large_graphs_each_node_keeps_its_most_similar(monkeypatch):
    whole = similarity(CONNECTED, "cosine", filtered=False).toarray()
    monkeypatch.setattr(similarities, "EXACT_NODES", 10)
    monkeypatch.setattr(similarities, "KEPT_PER_NODE", 3)
    strongest = whole >= np.sort(whole)[:, [-3]]
    np.testing.assert_allclose(
        similarity(CONNECTED, "cosine", filtered=False).toarray(), whole * (strongest | strongest.T)
    )


def test_debiasing_the_result_worked_example():
    pair = sparse.csr_array([[5.0, 1], [1, 0]])
    found = smoothed(np.array([[1.0], [0]]), pair, 0.5)
    assert found.ravel() == pytest.approx([0.75, 0.25])
    assert individual_bias(found, pair) == pytest.approx(0.25)


@pytest.mark.parametrize("stage", ["graph", "model", "result"])
@pytest.mark.parametrize("task", PLAIN)
def test_all_nine_are_plain_at_zero_and_lower_the_bias_by_default(task, stage):
    plain, similar = result(task), similarity_for(task, random_graph(80).adjacency, "jaccard")
    np.testing.assert_allclose(result(task, stage), plain, atol=1e-7)
    debiased = result(task, stage, 1 if stage == "graph" else 0.5)
    # For LINE the graph is fitted to a stand-in for the bias, which the next test checks.
    if (task, stage) != ("link", "graph"):
        assert individual_bias(debiased, similar) < individual_bias(plain, similar)


def test_for_line_the_edges_between_similar_nodes_gain_weight():
    graph, method = random_graph(n_groups=4), METHODS["inform-graph"]
    weights = repair(method, method.params(), View(graph, "link"), (), 0).graph.weights
    similar = similarity_for("link", graph.adjacency, "jaccard")[tuple(graph.edges.T)] > 0
    assert weights[similar].min() > weights[~similar].max()


def finite_differences(bias, matrix):
    entries, slopes = matrix.tocoo(), []
    for i, j in zip(entries.row[:12], entries.col[:12], strict=True):
        nudge = np.zeros(matrix.shape)
        nudge[i, j] = nudge[j, i] = 1e-6
        slopes.append((bias(matrix.toarray() + nudge) - bias(matrix.toarray() - nudge)) / 2e-6)
    return slopes


def test_the_three_graph_gradients_equal_finite_differences():
    pull = laplacian(similarity(CONNECTED, "jaccard", filtered=False))
    dense, steps, linked = (
        pull.toarray(),
        normalised(CONNECTED).sorted_indices(),
        CONNECTED.toarray() > 0,
    )

    def of_ranks(matrix):
        ranks = np.linalg.solve(np.eye(39) - 0.85 * matrix, np.full(39, 0.15 / 39))
        return ranks @ dense @ ranks

    def of_modes(matrix):
        modes = np.linalg.eigh(np.diag(matrix.sum(axis=1)) - matrix)[1][:, :4]
        return np.trace(modes.T @ dense @ modes)

    def of_line(matrix):
        degrees = matrix.sum(axis=1)
        noise = np.outer(degrees, degrees**0.75)
        return (dense * (np.log(np.where(linked, 2 * matrix, 1)) - np.log(noise + noise.T))).sum()

    for gradient, bias, matrix in [
        (inform_graph.pagerank_gradient(steps, pull, 0.85), of_ranks, steps),
        (inform_graph.SpectralGradient(pull, 4)(CONNECTED), of_modes, CONNECTED),
        (inform_graph.line_gradient(CONNECTED, pull), of_line, CONNECTED),
    ]:
        np.testing.assert_allclose(
            gradient[:12], finite_differences(bias, matrix), rtol=1e-3, atol=1e-8
        )


@pytest.mark.parametrize("task", PLAIN)
def test_the_repaired_graph_has_the_same_edges(task):
    method = METHODS["inform-graph"]
    repaired = repair(method, method.params(), View(GRAPH, task), (), 0).graph
    assert repaired.edges.tolist() == GRAPH.edges.tolist()
    assert not np.allclose(repaired.weights, GRAPH.weights)
