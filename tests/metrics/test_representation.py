import networkx as nx
import numpy as np
import pytest

from evengraph.columns import Categorical
from evengraph.metrics import individual, leakage
from evengraph.metrics.dependence import corrected_distance_correlation
from evengraph.metrics.undefined import Undefined
from samples import G, Z, groups, random_graph

ATTACKERS = [leakage.linear_attacker, leakage.nonlinear_attacker, leakage.null_attacker]


def test_representation_bias_weights_groups_by_their_share():
    probabilities = [(0.6, 0.3, 0.1), (0.5, 0.2, 0.3), (0.2, 0.5, 0.3)]
    probabilities += [(0.3, 0.6, 0.1), (0.4, 0.3, 0.3), (0.1, 0.2, 0.7)]
    codes = np.array([0, 0, 0, 1, 1, 2])
    assert leakage.weighted_auc(codes, np.array(probabilities)) == pytest.approx(119 / 144)


@pytest.mark.parametrize("attacker", ATTACKERS)
def test_attackers_are_scored_on_nodes_they_did_not_see(attacker):
    noise = np.random.default_rng(0).normal(size=(400, 64))
    attribute = groups("ab" * 200)
    assert leakage.attack(noise, attribute, attacker, 0).auc == pytest.approx(0.5, abs=0.08)
    assert leakage.attack(np.ones((400, 3)), attribute, attacker, 0).auc == 0.5


def test_only_the_nonlinear_attacker_sees_an_exclusive_or():
    vectors = np.random.default_rng(0).normal(size=(500, 2))
    attribute = Categorical.of(map(str, vectors.prod(axis=1) > 0))
    assert leakage.attack(vectors, attribute, leakage.linear_attacker, 0).auc < 0.6
    assert leakage.attack(vectors, attribute, leakage.nonlinear_attacker, 0).auc > 0.95


def test_unknown_and_lone_nodes_are_not_attacked():
    attribute = groups("ab" * 10 + "c" + "?" * 20)
    vectors = np.r_[[0.0, 1.0] * 10, np.random.default_rng(0).random(21)][:, None]
    assert leakage.attack(vectors, attribute, leakage.linear_attacker, 0).auc == 1
    with pytest.raises(Undefined):
        leakage.attack(vectors[:5], groups("aaaab"), leakage.linear_attacker, 0)


def test_permutation_p_value_counts_the_observation():
    assert leakage.permutation_p_value(0.6, [0.5, 0.6, 0.7, 0.4]) == 3 / 5


def test_individual_bias_worked_example():
    assert individual.individual_bias(Z, G.links) == pytest.approx(11)
    assert individual.distance_sums(Z, G.links) == pytest.approx([3, 3, 4, 7, 5])
    for scale in (1, 10):
        assert individual.relative_individual_bias(scale * Z, G.links) == pytest.approx(0.55)
    with pytest.raises(Undefined):
        individual.relative_individual_bias(np.full((5, 2), 0.1), G.links)


def test_individual_bias_equals_the_dense_trace():
    similarity = random_graph(weighted=True).adjacency
    vectors = np.random.default_rng(0).normal(size=(60, 5))
    laplacian = nx.laplacian_matrix(nx.from_scipy_sparse_array(similarity)).toarray()
    expected = np.trace(vectors.T @ laplacian @ vectors)
    assert individual.individual_bias(vectors + 1e6, similarity) == pytest.approx(expected)


def test_consistency_does_not_count_an_item_as_its_own_neighbour():
    positions = np.array([[0.0], [1], [3], [7]])
    assert individual.consistency(np.array([1, 1, 0, 0]), positions, k=1) == 0.75


@pytest.mark.parametrize(
    ("first", "second", "corrected"),
    [
        ([1, 2, 3, 4, 5, 6], [1, 1, 2, 4, 4, 9], 0.920087),
        ([-2, -1, 0, 1, 2], [4, 1, 0, 1, 4], -0.408248),
    ],
)
def test_distance_correlation_worked_examples(first, second, corrected):
    first, second = np.array(first, dtype=float), np.array(second, dtype=float)
    assert corrected_distance_correlation(first, second) == pytest.approx(corrected, abs=1e-6)


def test_the_corrected_distance_correlation_is_zero_on_noise():
    rng = np.random.default_rng(0)
    values, vectors = rng.normal(size=200), rng.normal(size=(200, 64))
    assert corrected_distance_correlation(values, vectors) == pytest.approx(0, abs=0.02)
    for undefined in ((values[:3], vectors[:3]), (np.ones(200), vectors)):
        with pytest.raises(Undefined):
            corrected_distance_correlation(*undefined)
