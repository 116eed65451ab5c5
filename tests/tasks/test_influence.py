"""Cascades against exact probabilities, and medoids against plain loops."""

from dataclasses import replace
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import cdist

from evengraph.methods.fitted import Fitted
from evengraph.metrics.cascades import greedy_starts, simulate
from evengraph.tasks.cell import Cell
from evengraph.tasks.influence import medoids
from evengraph.tasks.influence.hold_out import hold_out
from evengraph.tasks.influence.measure import measure
from evengraph.tasks.influence.predict import predict
from evengraph.tasks.influence.split import split
from samples import by_name, fit_chain, random_graph, small_graph

EDGES = [(0, 1), (0, 2), (1, 2), (2, 3), (3, 1), (4, 3), (4, 5), (4, 6)]


def exact_chances(graph, starts, chance):
    """Sum over every set of edges that could pass the cascade on."""
    chances = np.zeros(graph.n_nodes)
    for live in map(np.array, product([False, True], repeat=graph.n_edges)):
        network = nx.DiGraph() if graph.directed else nx.Graph()
        network.add_nodes_from(starts)
        network.add_edges_from(graph.edges[live].tolist())
        reached = set(starts).union(*(nx.descendants(network, start) for start in starts))
        chances[list(reached)] += np.where(live, chance, 1 - chance).prod()
    return chances.round(12)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("chance", [0.05, 0.4, 1])
def test_cascades_reach_each_node_with_its_exact_chance(directed, chance):
    graph, runs = small_graph(EDGES, "aaaabbbb", directed=directed), 200_000
    rng = np.random.default_rng(0)
    reached, sizes = simulate(graph.adjacency, np.array([0, 5]), chance, runs, rng)
    exact = exact_chances(graph, [0, 5], chance)
    assert (abs(reached - exact) <= 4 * np.sqrt(exact * (1 - exact) / runs) + 1e-12).all()
    assert sizes.mean() == pytest.approx(reached.sum())


@pytest.mark.parametrize("directed", [False, True])
def test_greedy_finds_the_best_pair_of_a_small_graph(directed):
    graph = small_graph(
        [(0, 1), (0, 2), (0, 3), (1, 2), (4, 5), (4, 6)], "a" * 7, directed=directed
    )
    best = max(combinations(range(7), 2), key=lambda s: exact_chances(graph, s, 0.5).sum())
    assert tuple(greedy_starts(graph.adjacency, 2, 0.5, np.random.default_rng(0))) == best


def test_greedy_never_takes_a_node_twice():
    graph = small_graph(EDGES, "a" * 7)
    assert len(set(greedy_starts(graph.adjacency, 5, 1.0, np.random.default_rng(0)))) == 5


def test_medoids_equal_plain_alternation_on_all_distances():
    points = np.random.default_rng(0).normal(size=(300, 3))
    distances = cdist(points, points)
    first = expected = np.argsort(distances.sum(axis=1))[:6]
    for _ in range(50):
        clusters = [np.flatnonzero(distances[expected].argmin(axis=0) == c) for c in range(6)]
        expected = np.array([c[distances[np.ix_(c, c)].sum(axis=1).argmin()] for c in clusters])
    assert medoids.most_central(points, 6).tolist() == first.tolist() != expected.tolist()
    assert medoids.k_medoids(points, first).tolist() == expected.tolist()


def test_a_sampled_medoid_is_nearly_as_central_as_the_true_one(monkeypatch):
    points = np.random.default_rng(0).exponential(size=(1000, 3))
    monkeypatch.setattr(medoids, "EXACT_UP_TO", 200)
    sums = cdist(points, points).sum(axis=1)
    assert sums[medoids.most_central(points, 1)[0]] < 1.02 * sums.min()


def campaign_on(graph, influencers, chance=0.5, seed=0):
    view = split(graph, seed)
    return view, hold_out(graph, view, seed, influencers, chance, runs=20_000)


def test_spread_out_medoids_are_the_centres_of_far_apart_clusters():
    graph = small_graph([(u, u + 1) for u in range(8)], "a" * 9)
    vectors = np.array([0, 1, 2, 1000, 1001, 1002, 5000, 5001, 5002.0])[:, None]
    assert sorted(predict(Fitted(vectors), campaign_on(graph, 3)[1], "spread")) == [1, 4, 7]


@pytest.mark.parametrize("first", ["central", "spread"])
def test_equal_vectors_give_distinct_linked_influencers_that_vary_by_seed(first):
    graph, fitted = random_graph(), Fitted(np.ones((60, 2)))
    chosen = [set(predict(fitted, campaign_on(graph, 30, seed=s)[1], first)) for s in (0, 1)]
    assert [len(nodes - {59}) for nodes in chosen] == [30, 30]
    assert chosen[0] != chosen[1]


def test_measures_of_a_star_and_a_pair():
    graph = small_graph([(0, 1), (0, 2), (0, 3), (4, 5)], "aabbb?")
    view, campaign = campaign_on(graph, 1)
    fitted = fit_chain("degree", view, ())[1]
    influencers = predict(fitted, campaign)
    assert influencers.tolist() == [0]
    # A repair must not change where the cascades run.
    repaired = replace(graph, edges=graph.edges[-1:], weights=graph.weights[-1:])
    values, _ = by_name(measure(Cell(graph, repaired, fitted, 0, 10, 0), campaign, influencers))
    expected = {
        "spread": 2.5 / 6,
        "spread_relative": 1,
        ("s", "spread_gap"): 3 / 4 - 1 / 3,
        ("s", "spread_ratio"): 4 / 9,
        ("s", "spread_variance"): (5 / 24) ** 2,
        ("s", "spread_worst_group"): 1 / 3,
    }
    assert {name: values[name] for name in expected} == pytest.approx(expected, rel=0.02)
    assert values["spread_error"] == pytest.approx(np.sqrt(0.75 / 20_000) / 6, rel=0.02)
