"""The shilling attack: what is added, what methods are told, and how it is scored."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import NearestNeighbors

from evengraph.graph import Graph
from evengraph.methods.declaration import Situation
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.glove_training import only
from evengraph.methods.parts.walk_kernel import END
from evengraph.methods.suitability import why_unsupported
from evengraph.tasks.registry import TASKS
from evengraph.tasks.shilling.attack import KNOWN_ATTACKS
from evengraph.tasks.shilling.hold_out import hold_out
from evengraph.tasks.shilling.measure import measure
from evengraph.tasks.shilling.predict import predict
from evengraph.tasks.shilling.split import split
from evengraph.traits import Traits
from samples import METHODS, by_name, fit_chain, quick_params

ATTACK = {"attackers": 0.2, "known_attackers": 0.5, "pushed_items": 4}


def ratings(users=200, items=101):
    """Users like the items of one of five tastes. The last item has no rating."""
    rng = np.random.default_rng(0)
    suits = np.arange(users)[:, None] % 5 == np.arange(items - 1) % 5
    edges = np.argwhere(rng.random(suits.shape) < np.where(suits, 0.4, 0.005)) + np.array(
        [0, users]
    )
    return Graph.build(
        np.arange(users + items).astype(str),
        edges,
        weights=rng.integers(1, 6, len(edges)),
        is_item=np.arange(users + items) >= users,
    )


GRAPH = ratings()
VIEW = split(GRAPH, 0, ATTACK)
HIDDEN = hold_out(GRAPH, VIEW, 0, ATTACK)


def measured(fitted, length=8):
    return by_name(measure(None, HIDDEN, predict(fitted, HIDDEN), length))[0]


def weighted_edges(graph):
    return dict(zip(map(tuple, graph.edges.tolist()), graph.weights, strict=True))


def test_attackers_give_the_top_rating_to_the_target_and_the_pushed_items_and_nothing_else():
    attack = HIDDEN.attack
    attacked = {attack.target, *attack.pushed}
    assert [len(set(nodes)) for nodes in (attack.attackers, attack.known, attacked)] == [40, 20, 5]
    added = {(user, item): 5 for user in attack.attackers for item in attacked}
    assert weighted_edges(VIEW.graph) == weighted_edges(GRAPH) | added


def test_methods_are_told_only_each_items_edges_from_known_attackers():
    known = set(HIDDEN.attack.known)
    assert known < set(HIDDEN.attack.attackers)
    rated = [item for user, item in VIEW.graph.edges.tolist() if user in known]
    expected = [np.nan] * 200 + [rated.count(item) for item in range(200, 301)]
    np.testing.assert_equal(VIEW.graph.attributes[KNOWN_ATTACKS].values, expected)
    assert Traits.of(VIEW.graph).attributes == TASKS["shilling"].protects


def test_the_most_alike_items_come_from_the_graph_before_the_attack():
    spared = np.setdiff1d(range(200, 300), [HIDDEN.attack.target, *HIDDEN.attack.pushed])
    rows = GRAPH.links[spared].toarray()
    distances = cdist(rows, rows, "cosine") + 2 * np.eye(len(rows))
    asked, answers = np.searchsorted(spared, HIDDEN.alike).T
    assert sorted(HIDDEN.alike[:, 0]) == spared.tolist()
    np.testing.assert_allclose(distances[asked, answers], distances[asked].min(axis=1))


def test_scores_equal_those_of_scikit_learns_neighbours():
    vectors = np.random.default_rng(0).normal(size=(301, 5))
    lists = 200 + NearestNeighbors(metric="cosine").fit(vectors[200:300]).kneighbors(None, 99)[1]

    def rank(item, other):
        return 1 + lists[item - 200].tolist().index(other)

    pushed = np.array([rank(HIDDEN.attack.target, item) for item in HIDDEN.attack.pushed])
    alike = np.array([rank(*pair) for pair in HIDDEN.alike])
    assert measured(Fitted(vectors), 50) == pytest.approx(
        {
            "neighbour_recall": np.mean(alike <= 50),
            "mrr": np.mean(1 / alike),
            "attack_success": np.mean(pushed <= 50),
            "pushed_in_list": np.sum(pushed <= 50),
            "pushed_rank": np.median(pushed),
        }
    )


def test_equal_vectors_score_exactly_chance():
    values = measured(fit_chain("constant", VIEW, ())[1])
    assert (values["attack_success"], values["neighbour_recall"]) == pytest.approx((8 / 99,) * 2)


def test_the_attack_fools_glove_but_not_monet():
    plain, fair = (
        measured(fit_chain(name, VIEW, (KNOWN_ATTACKS,), walks_per_node=20)[1])
        for name in ("glove", "monet")
    )
    assert plain["attack_success"] >= 0.75
    assert fair["attack_success"] <= 0.25
    assert fair["neighbour_recall"] > 0.3


def protectors():
    situation = Situation("shilling", Traits.of(GRAPH), dict(TASKS["shilling"].protects))
    for name, method in METHODS.items():
        params = quick_params(method)
        if method.protection(params) and not why_unsupported(method, params, situation):
            yield {"repair": f"{name}+svd", "post-embedding": f"svd+{name}"}.get(method.kind, name)


@pytest.mark.parametrize("chain", list(protectors()))
def test_every_method_that_accepts_the_traces_runs_on_them(chain):
    assert np.ptp(predict(fit_chain(chain, VIEW, (KNOWN_ATTACKS,))[1], HIDDEN)["alike"].middle)


def test_users_can_be_deleted_from_the_walks_in_this_task_only():
    walks = np.array([[0, 7, 1, 8], [9, 2, 7, 3], [8, 1, END, END]])
    expected = [[7, 8, END, END], [9, 7, END, END], [8, END, END, END]]
    assert only(np.array([7, 8, 9]), walks).tolist() == expected
    for method in (METHODS["glove"], METHODS["monet"]):
        vectors = fit_chain(method.id, VIEW, (KNOWN_ATTACKS,), items_only=True)[1].embedding
        assert np.flatnonzero(vectors.any(axis=1)).tolist() == HIDDEN.items.tolist()
        link = Situation("link", Traits.of(GRAPH), TASKS["shilling"].protects)
        assert "no vector" in why_unsupported(method, method.params(items_only=True), link)


def test_monet_can_be_orthogonal_to_the_counts_as_they_are():
    counts = np.nan_to_num(VIEW.graph.attributes[KNOWN_ATTACKS].values)
    centred, raw = (
        fit_chain("monet", VIEW, (KNOWN_ATTACKS,), standardise=standardise)[1].embedding
        for standardise in (True, False)
    )
    assert np.linalg.norm(counts @ raw) < 1e-9 < 1 < np.linalg.norm(counts @ centred)
