"""Each row's influence is what leaving the row out does, and intervals built on it hold."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

from evengraph.audit.attacks import margin
from evengraph.columns import Categorical, Continuous
from evengraph.metrics import influence, leakage
from evengraph.metrics.dependence import corrected_distance_correlation
from evengraph.metrics.individual import relative_individual_bias
from evengraph.metrics.mixing import assortativity
from samples import random_graph


def assert_as_left_out(parts, figure_of, tolerance):
    rows = np.arange(len(parts))
    changes = -np.array([figure_of(np.delete(rows, row)) for row in rows])
    changes -= changes.mean()
    assert np.linalg.norm(parts - changes) < tolerance * np.linalg.norm(changes)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("continuous", [False, True])
def test_on_assortativity(directed, continuous):
    graph = random_graph(n_groups=3, directed=directed, weighted=True)
    groups = graph.attributes["s"]
    attribute = Continuous(groups.codes**2.0) if continuous else groups

    def of_edges(rows):
        part = replace(graph, edges=graph.edges[rows], weights=graph.weights[rows])
        return assortativity(part, attribute)

    parts = influence.on_assortativity(graph, attribute, assortativity(graph, attribute))
    assert_as_left_out(parts, of_edges, 0.05)


def test_on_relative_individual_bias():
    links = random_graph(n=150).links
    vectors = links @ np.random.default_rng(0).normal(size=(150, 4))
    bias = relative_individual_bias(vectors, links)
    assert_as_left_out(
        influence.on_relative_individual_bias(vectors, links, bias),
        lambda rows: relative_individual_bias(vectors[rows], links[rows][:, rows]),
        0.1,
    )


def test_on_distance_correlation():
    vectors = np.random.default_rng(0).normal(size=(150, 3))
    values = vectors[:, 0]
    assert_as_left_out(
        influence.on_distance_correlation(values, vectors),
        lambda rows: corrected_distance_correlation(values[rows], vectors[rows]),
        0.1,
    )


def test_on_an_attack():
    rng, codes = np.random.default_rng(0), np.arange(150) % 2
    chances = 0.8 * rng.random(150) + 0.2 * codes
    guesses = np.c_[1 - chances, chances]
    assert_as_left_out(
        influence.on_attack(leakage.Attack([(codes, guesses)])),
        lambda rows: leakage.weighted_auc(codes[rows], guesses[rows]),
        0.05,
    )


@pytest.mark.parametrize("letters", ["ab" * 50, "a" * 90 + "b" * 10, "aabc" * 30])
def test_the_interval_of_an_attack_on_noise_holds_one_half(letters):
    rng, groups = np.random.default_rng(0), Categorical.of(letters)
    attacks = [
        leakage.attack(rng.normal(size=(len(letters), 8)), groups, lambda _: GaussianNB(), seed)
        for seed in range(200)
    ]
    held = np.mean([abs(attack.auc - 0.5) <= margin(attack) for attack in attacks])
    assert 0.92 <= held < 0.995


def test_a_perfect_attack_on_few_nodes_is_not_certain():
    codes = np.arange(10) % 2
    attack = leakage.Attack([(codes, np.eye(2)[codes])])
    # Five pairs are all in order with a chance of 2.5% if each is with a chance of 0.478.
    assert 1 - margin(attack) == pytest.approx(0.478, abs=1e-3)
