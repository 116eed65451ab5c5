from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evengraph.columns import Continuous
from evengraph.errors import InputError
from evengraph.methods.view import View
from evengraph.metrics.dependence import corrected_distance_correlation
from evengraph.tasks.hiding import Shown, hide, imputed
from evengraph.tasks.hiding_measures import measure_hiding
from evengraph.tasks.intersections import add_group_sizes, with_intersections
from evengraph.tasks.node.predict import NodePredictions
from evengraph.tasks.sheet import Sheet
from evengraph.traits import Traits
from samples import (
    any_graph,
    builtin,
    by_name,
    groups,
    predict_chain,
    random_graph,
    small_graph,
    stage,
)

PATH = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5)]


def hidden_from(graph, share, protect=("s",), only=(), impute=False, seed=0):
    return hide(View(graph, "link"), seed, list(protect), share, list(only), impute)


def hiding_measures(graph, shown):
    measure_hiding(sheet := Sheet(), graph, shown)
    return {metric: value for (_, metric), value in by_name(sheet)[0].items()}


@given(any_graph, st.floats(0.05, 0.7), st.booleans())
def test_the_share_is_hidden_and_the_rest_is_true(graph, share, impute):
    shown = hidden_from(graph, share, ("s", "t"), impute=impute)
    assert shown.hidden.sum() == round(share * graph.attributes["s"].known.sum())
    assert (shown.hidden <= hidden_from(graph, share + 0.2, ("s", "t")).hidden).all()
    for name, seen in shown.graph.attributes.items():
        true, kept = graph.attributes[name], graph.attributes[name].known & ~shown.hidden
        assert (seen.codes == true.codes)[kept].all()
        assert impute or (seen.known == kept).all()
        planned = Traits.of(graph).attributes[name].model_copy(update={"missing": not impute})
        assert Traits.of(shown.graph).attributes[name] == planned


def test_hiding_by_group_spares_the_others_and_one_of_its_own():
    graph = random_graph(n_groups=3)
    for share, left in ((0.5, [20, 10, 20]), (0.999, [20, 1, 20])):
        assert list(hidden_from(graph, share, only="1").graph.attributes["s"].sizes) == left
    assert list(hidden_from(graph, 0.999).graph.attributes["s"].sizes) == [1, 1, 1]
    with pytest.raises(InputError, match=r"hidden_groups: .*'7'"):
        hidden_from(graph, 0.5, only="7")


def test_each_seed_hides_other_nodes_and_each_node_is_as_likely():
    graph = random_graph()
    chances = np.mean([hidden_from(graph, 0.5, seed=seed).hidden for seed in range(200)], axis=0)
    np.testing.assert_allclose(chances, 0.5, atol=0.13)


def test_the_guesses_owe_nothing_to_the_hidden_values():
    graph = random_graph(continuous=True)
    first = hidden_from(graph, 0.5, impute=True)
    other = Continuous(np.where(first.hidden, 99, graph.attributes["s"].values))
    second = hidden_from(replace(graph, attributes={"s": other}), 0.5, impute=True)
    np.testing.assert_array_equal(
        *(shown.graph.attributes["s"].values for shown in (first, second))
    )


def test_a_gap_takes_the_nearer_group_and_out_of_reach_the_commonest():
    graph = small_graph(PATH, "a????bb?")
    assert list(imputed(graph, graph.attributes["s"]).codes) == list(groups("aaabbbbb").codes)


def test_propagation_converges_to_the_solution_of_its_linear_system():
    graph = random_graph(continuous=True, unknown=0.4)
    values, known = graph.attributes["s"].values, graph.attributes["s"].known
    scale = graph.degrees.clip(1) ** -0.5
    step = scale[:, None] * graph.links.toarray() * scale
    system = np.eye((~known).sum()) - step[~known][:, ~known]
    weights = np.linalg.solve(system, step[~known][:, known])
    weights[weights.sum(axis=1) == 0] = 1
    guesses = imputed(graph, graph.attributes["s"]).values[~known]
    np.testing.assert_allclose(guesses, weights @ values[known] / weights.sum(axis=1), atol=1e-6)


@pytest.mark.parametrize(("homophily", "low", "high"), [(0.8, 0.95, 1), (-0.8, 0, 0.1)])
def test_imputation_is_right_under_homophily_and_wrong_under_heterophily(homophily, low, high):
    graph = builtin("generator", homophily=homophily)
    shown = hidden_from(graph, 0.3, ("group",), impute=True)
    assert low <= hiding_measures(graph, shown)["imputation_accuracy"] <= high


def test_the_guesses_are_measured_on_the_hidden_nodes():
    graph, hidden = small_graph(PATH, "aabaabb?"), np.arange(8) >= 3
    guessed = replace(graph, attributes={"s": groups("aababbba")})
    assert hiding_measures(graph, Shown(guessed, "link", hidden=hidden)) == pytest.approx(
        {
            "hidden_nodes": 4,
            "imputation_accuracy": 3 / 4,
            "imputation_accuracy_balanced": (1 / 2 + 1) / 2,
            "imputation_accuracy_baseline": 1 / 2,
        }
    )
    assert hiding_measures(graph, hidden_from(graph, 0.3)) == {"hidden_nodes": 2}
    true, guessed = (
        replace(graph, attributes={"s": Continuous(np.array(values))})
        for values in ([1, 2, 3, 4, 6, 8, 2, np.nan], [1, 2, 3, 5, 5, 5, 5, 5.0])
    )
    assert hiding_measures(true, Shown(guessed, "link", hidden=hidden)) == pytest.approx(
        {"hidden_nodes": 4, "imputation_error": 2, "imputation_error_baseline": 3}
    )


def test_an_intersection_keeps_a_group_of_one_and_shows_its_size():
    graph = small_graph(PATH, "aaabb?")
    graph = replace(graph, attributes={**graph.attributes, "t": groups("xxyxxx")})
    wanted = [["s", "t"], ["s", "the label"]]
    graph = with_intersections(graph, wanted)
    add_group_sizes(sheet := Sheet(), graph, wanted)
    assert list(graph.attributes) == ["s", "t", "s & t"]
    assert [row[2:5] for row in sheet.rates] == [
        ("a & x", 0.4, 2),
        ("a & y", 0.2, 1),
        ("b & x", 0.4, 2),
    ]


def test_an_intersection_shows_a_gap_that_neither_part_has():
    graph = with_intersections(random_graph(400), [["s", "t"]])
    cell, held_out, _ = predict_chain("constant", graph, "node")
    favoured = NodePredictions(np.eye(2)[graph.attributes["s"].codes ^ graph.attributes["t"].codes])
    values = by_name(stage("node", "measure")(cell, held_out, favoured))[0]
    gaps = [values[name, "statistical_parity"] for name in graph.attributes]
    assert gaps == [pytest.approx(0, abs=0.25), pytest.approx(0, abs=0.25), 1]


@pytest.mark.parametrize("task", ["link", "node", "cluster", "triple"])
def test_a_continuous_attribute_is_measured_as_it_is(task):
    graph = random_graph(continuous=True)
    cell, held_out, predictions = predict_chain("random", graph, task)
    found, values = (
        by_name(stage(task, "measure")(cell, held_out, predictions))[0],
        graph.attributes["s"].values,
    )
    metric = "positives" if task in ("link", "node") else "scores"
    if task == "link":
        test = held_out.evaluated["test"]
        first, second = values[test.pairs[test.truth]].T
        sides = abs(first - second), 1 / (1 + np.exp(-predictions.scores["test"][test.truth]))
    elif task == "node":
        deserving = held_out.evaluated["test"].codes == graph.label.positive
        sides = values[deserving], predictions.probabilities[deserving, graph.label.positive]
    elif task == "cluster":
        sides = values, 1.0 * (predictions[:, None] == np.unique(predictions))
    else:
        ends = held_out.evaluated["test"][:, ::2]
        mrr = [np.mean(1 / predictions["test"][ends == node]) for node in np.unique(ends)]
        sides = values[np.unique(ends)], np.array(mrr)
    expected = corrected_distance_correlation(*sides)
    assert found["s", f"distance_correlation_{metric}"] == pytest.approx(expected)
