"""Each column of the survey's Table 4 has three methods that declare it and deliver it."""

from dataclasses import replace

import numpy as np
import pytest

from evengraph.columns import Categorical, Label
from evengraph.methods.view import View
from evengraph.metrics.dependence import corrected_distance_correlation
from evengraph.report.survey.declared import declared_rows
from evengraph.report.survey.method_tables import MARKS
from samples import METHODS, fit_chain, predict_chain, random_graph, run_cell


def ticked(column):
    return [name for name, m in METHODS.items() if m.surveyed and declared_rows([m])[0][column]]


@pytest.mark.parametrize("column", MARKS[4])
def test_every_column_has_three_methods(column):
    """The contract test runs each method on every kind of graph and attribute that it declares."""
    assert len(ticked(column)) >= 3


@pytest.mark.parametrize("name", ticked("continuous"))
def test_a_continuous_attribute_is_hidden(name):
    graph, method = random_graph(120, continuous=True, unknown=0.1), METHODS[name]
    values, view = graph.attributes["s"], View(graph, "link")
    if method.kind == "fair":
        runs = [(name, {"epochs": 60} | off) for off in ({method.strength: 0}, {})]
    else:
        runs = [("svd", {}), (f"svd+{name}", {})]
    plain, fair = (
        corrected_distance_correlation(
            values.values[values.known],
            fit_chain(chain, view, ("s",), **params)[1].vectors()[values.known],
        )
        for chain, params in runs
    )
    assert fair < 0.1 < 0.3 < plain


@pytest.mark.parametrize("name", ["cf-augment", "cf-pairing"])
def test_fewer_classes_follow_a_flip_of_the_attribute(name):
    graph = random_graph(200)
    merit = graph.features.toarray()[:, 1] + 3 * graph.attributes["s"].codes
    classes = Categorical.of(map(str, merit > np.median(merit)))
    graph = replace(graph, label=Label.from_classes("y", classes, "True"))
    plain, fair = (
        run_cell(graph, name, "node", epochs=60, **off)[0]
        for off in ({METHODS[name].strength: 0}, {})
    )
    assert fair["counterfactual_unfairness"] < plain["counterfactual_unfairness"] / 2
    assert fair["auc"] > 0.7


def test_without_its_term_a_counterfactual_method_is_the_gcn_that_sees_the_attribute():
    gcn, pairing = (
        predict_chain(name, random_graph(), "node", **params)[2].probabilities
        for name, params in {"gcn": {"use_attribute": True}, "cf-pairing": {"weight": 0}}.items()
    )
    np.testing.assert_allclose(gcn, pairing, atol=1e-6)
