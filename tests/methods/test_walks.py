import numpy as np
import pytest
from hypothesis import given

from evengraph.methods.parts.params import WalkParams
from evengraph.methods.parts.walk_embedding import Rounds
from evengraph.methods.parts.walk_kernel import END, walk
from evengraph.methods.view import View
from evengraph.methods.walks import crosswalk, fairwalk
from samples import any_graph, fit_chain, groups, random_graph, run_cell, small_graph

KITE = [(0, 1), (0, 2), (1, 2), (1, 3)]


def walks_from(graph, starts, length, p=1, q=1):
    return walk(graph.adjacency, np.array(starts), length, p, q, np.random.default_rng(0))


def plain_steps(graph):
    weights = graph.adjacency.toarray()
    return weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)


@pytest.mark.parametrize(
    ("weights", "p", "q", "expected"),
    [
        ([1, 1, 1, 1], 2, 0.5, [1 / 7, 0, 2 / 7, 4 / 7]),
        ([1, 1, 1, 2], 2, 0.5, [1 / 11, 0, 2 / 11, 8 / 11]),
        # Nearly every proposal is refused, so the explicit row is drawn from.
        ([1, 1, 1, 1e-6], 0.5, 1e-6, [2 / 4, 0, 1 / 4, 1 / 4]),
    ],
)
def test_second_order_step_follows_node2vec(weights, p, q, expected):
    walks = walks_from(small_graph(KITE, "aaaa", weights=np.array(weights)), [0] * 80_000, 3, p, q)
    third = walks[walks[:, 1] == 1, 2]
    assert np.bincount(third, minlength=4) / len(third) == pytest.approx(expected, abs=0.01)


def test_long_run_visits_follow_weighted_degree():
    graph = small_graph(KITE, "aaaa", weights=np.array([1, 2, 3, 4]))
    visits = np.bincount(walks_from(graph, [0], 200_000)[0]) / 200_000
    assert visits == pytest.approx(np.array([3, 8, 5, 4]) / 20, abs=0.01)


def test_a_walk_ends_where_no_edge_leads_on():
    path = small_graph([(0, 1), (1, 2)], "aaa", directed=True)
    assert walks_from(path, [0, 1, 2], 3).tolist() == [[0, 1, 2], [1, 2, END], [2, END, END]]


@given(any_graph)
def test_every_step_is_an_edge(graph):
    walks = walks_from(graph, range(graph.n_nodes), 10, p=0.25, q=4)
    taken = walks[:, 1:] != END
    assert graph.adjacency.toarray()[walks[:, :-1][taken], walks[:, 1:][taken]].all()


def test_only_an_isolated_node_gets_a_zero_row_and_seeds_differ():
    view = View(random_graph(), "link")
    first, second = (fit_chain("node2vec", view, (), seed)[1].embedding for seed in (0, 1))
    assert np.flatnonzero(~first.any(axis=1)).tolist() == [59]
    assert not np.allclose(first, second)


@pytest.mark.parametrize(
    "change",
    [{"p": 4}, {"q": 4}, {"window": 2}, {"negatives": 2}, {"epochs": 2}, {"walk_length": 9}],
)
def test_each_parameter_reaches_the_fit(change):
    view = View(random_graph(), "link")
    default, changed = (fit_chain("node2vec", view, (), **params)[1] for params in ({}, change))
    assert not np.allclose(default.embedding, changed.embedding)


def test_each_round_walks_on_a_new_mask():
    graph = small_graph([(0, leaf) for leaf in range(1, 41)], "a" * 41)
    view = View(graph, "link", survival=np.full(40, 0.5))
    visited = [frozenset(walks.ravel()) for walks in Rounds(view, WalkParams(), 0)]
    assert len(set(visited)) == 10
    assert max(map(len, visited)) < 35


def test_fairwalk_gives_each_neighbouring_group_the_same_chance():
    star = small_graph([(0, leaf) for leaf in range(1, 5)], "aaaab")
    steps = fairwalk.step_weights(star, star.attributes["s"].strata).toarray()
    assert steps[0] == pytest.approx([0, 1 / 6, 1 / 6, 1 / 6, 1 / 2])
    weighted = small_graph(star.edges, "aaa?b", weights=np.array([1, 3, 5, 7]))
    steps = fairwalk.step_weights(weighted, weighted.attributes["s"].strata).toarray()
    assert steps[0] == pytest.approx([0, 1 / 12, 3 / 12, 1 / 3, 1 / 3])


def test_crosswalk_worked_example():
    graph = small_graph([(0, 1), (0, 2), (0, 3), (1, 3)], "aaab")
    strata = graph.attributes["s"].strata
    closeness = crosswalk.closeness(graph, strata, horizon=2)
    assert closeness == pytest.approx([1 / 4, 1 / 3, 1 / 6, 19 / 24])
    steps = crosswalk.step_weights(graph, strata, closeness**2, alpha=0.4).toarray()
    assert steps[0] == pytest.approx([0, 0.48, 0.12, 0.40])
    assert steps[3] == pytest.approx([0.36, 0.64, 0, 0])


@given(any_graph)
def test_with_one_group_both_are_deepwalk(graph):
    strata, pull = groups("a" * graph.n_nodes).strata, np.ones(graph.n_nodes)
    for steps in (
        fairwalk.step_weights(graph, strata),
        crosswalk.step_weights(graph, strata, pull, 0.3),
    ):
        np.testing.assert_allclose(steps.toarray(), plain_steps(graph))


@given(any_graph)
def test_crosswalk_leaves_its_group_with_chance_alpha_where_it_has_the_choice(graph):
    strata = graph.attributes["s"].strata
    pull = (0.001 + crosswalk.closeness(graph, strata, 5)) ** 4
    steps, plain = crosswalk.step_weights(graph, strata, pull, 0.3).toarray(), plain_steps(graph)
    other = strata[:, None] != strata
    choice = (plain * other).any(axis=1) & (plain * ~other).any(axis=1)
    np.testing.assert_allclose((steps * other).sum(axis=1)[choice], 0.3)
    np.testing.assert_allclose(steps.sum(axis=1), plain.sum(axis=1))


def test_crosswalk_without_pull_is_fairwalk_for_two_groups():
    graph = random_graph(weighted=True)
    strata = graph.attributes["s"].strata
    crossing = crosswalk.step_weights(graph, strata, np.ones(60), 0.5)
    np.testing.assert_allclose(crossing.toarray(), fairwalk.step_weights(graph, strata).toarray())


@pytest.mark.parametrize("chain", ["fairwalk", "crosswalk", "fairdrop+node2vec", "fairot+node2vec"])
def test_fair_methods_leak_less_than_node2vec(chain):
    graph = random_graph(300)
    plain, fair = (run_cell(graph, c)[0]["s", "representation_bias"] for c in ("node2vec", chain))
    assert fair < plain - 0.1
