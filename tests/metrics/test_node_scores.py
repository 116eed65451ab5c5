import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evengraph.metrics.hop_distances import search_steps
from evengraph.metrics.node_scores import score_embedding
from evengraph.metrics.scored_embedding import NOBODY
from samples import G, Z, any_graph, random_graph, small_graph

SCORES = {
    "dot": lambda a, b: a @ b,
    "cosine": lambda a, b: a @ b / np.sqrt((a @ a) * (b @ b)),
    "distance": lambda a, b: -np.linalg.norm(a - b),
}


def test_the_worked_example():
    scored = score_embedding(G, Z, list_lengths=[1, 3])
    assert scored.individual[1] == pytest.approx([0.3, 0.3, 4 / 15, 0.7, 1])
    assert scored.recommended[[0, 2, 4]].tolist() == [[4, 3, -1], [4, -1, -1], [1, 0, 2]]
    # Node 2's list has one place only, which group b fills.
    assert scored.group["s"][1, 2].tolist() == [0.5, -0.5]


@settings(max_examples=15)
@given(any_graph, st.sampled_from(list(SCORES)), st.sampled_from([0, 0.2]))
def test_scores_follow_their_definitions(graph, score, absent):
    rng = np.random.default_rng(graph.n_edges)
    vectors, present = rng.normal(size=(graph.n_nodes, 3)), rng.random(graph.n_nodes) >= absent
    scored = score_embedding(
        graph, vectors, present=present, score=score, hops=[1, 3], list_lengths=[2, 7]
    )
    network = nx.from_scipy_sparse_array(graph.links)
    for hops in (1, 3):
        means = np.full(graph.n_nodes, np.nan)
        for u in np.flatnonzero(present):
            near = [v for v in nx.single_source_shortest_path(network, u, hops) if present[v]]
            total = sum(np.sum((vectors[u] - vectors[v]) ** 2) for v in near)
            if (degree := sum(present[v] for v in network[u])) or not network[u]:
                means[u] = total / max(degree, 1)
        np.testing.assert_allclose(scored.individual[hops], means / np.nanmax(means))

    (sources, targets), groups = graph.sides, graph.attributes["s"]
    linked = graph.adjacency.toarray() > 0
    for u in sources[present[sources]]:
        candidates = [v for v in targets if present[v] and v != u and not linked[u, v]]
        best = sorted(candidates, key=lambda v: -SCORES[score](vectors[u], vectors[v]))[:7]
        assert [v for v in scored.recommended[u] if v != NOBODY] == best
        if "s" in scored.group:
            count = len(groups.names)
            expected = [1 / count - np.mean(groups.codes[best] == z) for z in range(count)]
            expected = expected if groups.known[u] else [np.nan] * count
            np.testing.assert_allclose(scored.group["s"][1, u], expected, atol=1e-12)
    assert (scored.recommended[~present] == NOBODY).all()
    assert ("s" in scored.group) == groups.known[targets].any()


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("row", [np.zeros(37), np.random.default_rng(0).normal(size=37)])
def test_tied_nodes_are_picked_equally_often(score, row):
    graph = small_graph([(0, 1)], "a" * 150 + "b" * 151)
    scored = score_embedding(graph, np.tile(row, (301, 1)), score=score, list_lengths=[20])
    picked = np.bincount(scored.recommended.ravel(), minlength=301)
    assert 5 < picked.min() <= picked.max() < 40
    assert abs(scored.group["s"][0, :, 0].mean()) < 0.02
    assert np.isnan(scored.individual[1]).all()


def test_distance_survives_vectors_far_from_the_origin():
    graph = random_graph()
    vectors = np.random.default_rng(0).normal(size=(graph.n_nodes, 4))
    near, far = (score_embedding(graph, vectors + by, score="distance") for by in (0, 1e8))
    assert (near.recommended == far.recommended).all()


def test_the_steps_of_a_search_are_counted_ahead():
    star = small_graph([(0, leaf) for leaf in range(1, 11)], "a" * 11)
    assert search_steps(star.links, 1) == 20
    assert search_steps(star.links, 2) == 20 + 10 * 11
