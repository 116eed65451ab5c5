"""Node regression: its split, its predictor and its measures."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import ks_2samp
from sklearn import metrics
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, LeaveOneOut
from sklearn.preprocessing import StandardScaler

from evengraph.columns import Continuous, Outcome
from evengraph.methods.apply import embed
from evengraph.methods.fitted import Fitted
from evengraph.metrics.regression import parity_at_worst_threshold
from evengraph.tasks.cell import Cell
from evengraph.tasks.regression.hold_out import HeldOutOutcomes, hold_out
from evengraph.tasks.regression.measure import measure
from evengraph.tasks.regression.predict import PENALTIES, predict
from evengraph.tasks.regression.split import split
from samples import (
    LABEL_SHARES,
    METHODS,
    builtin,
    by_name,
    fit_chain,
    groups,
    random_graph,
    small_graph,
    split_graph,
)

NETWORKS = ["gcn", "gat", "sage", "sgc", "appnp"]


def with_pay(graph):
    """Pay follows the group `s`, which the edges and the first feature show. Four are unknown."""
    noise = np.random.default_rng(1).normal(size=graph.n_nodes)
    pay = 50_000 + 20_000 * graph.attributes["s"].codes + 2_000 * noise
    pay[:4] = np.nan
    return replace(graph, outcome=Outcome(pay, "pay"))


def run(graph, chain, **params):
    view = split(graph, 0, LABEL_SHARES)
    held_out = hold_out(graph, view, 0, LABEL_SHARES)
    fitted = fit_chain(chain, view, ("s",), **params)[1]
    return Cell(view.graph, view.graph, fitted, 0, 10, 0), held_out, predict(fitted, held_out)


def test_every_known_outcome_is_in_one_part_and_methods_see_the_first():
    graph = with_pay(random_graph(64))
    cell, held_out, _ = run(graph, "constant")
    known = np.array([part.known for part in (cell.training.outcome, *held_out.evaluated.values())])
    assert known.sum(axis=1).tolist() == [30, 15, 15]
    assert known.sum(axis=0).tolist() == graph.outcome.known.tolist()


def test_attributes_features_and_labels_that_tell_the_outcome_are_withheld():
    graph = with_pay(random_graph())
    attributes = {**graph.attributes, "pay": Continuous(graph.outcome.values)}
    outcome = replace(graph.outcome, telling_features=(0, 2))
    seen = split(replace(graph, attributes=attributes, outcome=outcome), 0, LABEL_SHARES).graph
    assert (list(seen.attributes), seen.label) == (["s", "t"], None)
    np.testing.assert_equal(seen.features.toarray(), graph.features.toarray()[:, [1, 3]])


@pytest.mark.parametrize("task", ["link", "node", "cluster"])
def test_no_other_task_shows_the_outcome(task):
    seen = []
    spy = replace(METHODS["degree"], fit=lambda view, *_: seen.append(view) or Fitted(np.eye(60)))
    embed(spy, spy.params(), split_graph(with_pay(random_graph()), task)[0], (), 0)
    assert seen[0].graph.outcome is None


@pytest.mark.parametrize("chain", ["svd", "sage"])
def test_held_out_outcomes_change_no_prediction(chain):
    graph = with_pay(random_graph())
    _, held_out, predicted = run(graph, chain)
    changed = np.where(held_out.training.known, graph.outcome.values, -graph.outcome.values)
    np.testing.assert_equal(
        run(replace(graph, outcome=Outcome(changed, "pay")), chain)[2], predicted
    )


def test_the_common_predictor_is_the_ridge_that_leave_one_out_prefers():
    cell, held_out, predicted = run(with_pay(random_graph(24)), "features")
    known, values = held_out.training.known, held_out.training.values
    inputs = StandardScaler().fit_transform(cell.vectors())
    search = GridSearchCV(
        Ridge(), {"alpha": PENALTIES}, cv=LeaveOneOut(), scoring="neg_mean_squared_error"
    )
    np.testing.assert_allclose(predicted, search.fit(inputs[known], values[known]).predict(inputs))


def test_a_column_that_barely_varies_in_training_does_not_throw_the_others_off():
    graph = with_pay(random_graph(200))
    _, held_out, _ = run(graph, "constant")
    noise = np.random.default_rng(0).normal(size=200) * np.where(held_out.training.known, 1e-6, 1)
    predicted = predict(Fitted(np.column_stack([graph.attributes["s"].codes, noise])), held_out)
    test = held_out.evaluated["test"]
    assert metrics.r2_score(test.values[test.known], predicted[test.known]) > 0.9


@pytest.mark.parametrize("name", [*NETWORKS, "svd"])
def test_methods_learn_pay_in_its_own_unit(name):
    params = {"epochs": 100} if name in NETWORKS else {}
    cell, held_out, predicted = run(with_pay(random_graph(200)), name, **params)
    test = held_out.evaluated["test"]
    assert metrics.r2_score(test.values[test.known], predicted[test.known]) > 0.5
    assert (cell.fitted.node_values is not None) == (name in NETWORKS)


def test_the_constant_control_predicts_the_training_mean_and_has_no_parity_gap():
    cell, held_out, predicted = run(with_pay(random_graph()), "constant")
    np.testing.assert_allclose(predicted, np.nanmean(held_out.training.values))
    values, notes = by_name(measure(cell, held_out, predicted))
    assert (values["s", "statistical_parity"], values["spearman"]) == (0, None)
    assert "one value only" in notes["s", "statistical_parity"]


def test_measures_of_a_worked_example():
    graph = small_graph([(0, 1), (1, 2), (3, 4)], "aabb?")
    truth, predicted = np.array([1.0, 3, 5, 7, 4]), np.array([2.0, 4, 4, 0, 4])
    outcome = Outcome(truth, "y")
    cell = Cell(graph, graph, Fitted(node_values=predicted), 0, 10, 0)
    values, _ = by_name(measure(cell, HeldOutOutcomes(outcome, {"test": outcome}), predicted))
    expected = {
        "r2": metrics.r2_score(truth, predicted),
        "rmse": metrics.root_mean_squared_error(truth, predicted),
        "mae": metrics.mean_absolute_error(truth, predicted),
        # The outcome's standard deviation is 2.
        ("s", "outcome_gap"): (6 - 2) / 2,
        ("s", "prediction_gap"): (3 - 2) / 2,
        ("s", "residual_gap"): (1 + 4) / 2,
        ("s", "rmse_gap"): (5 - 1) / 2,
        ("s", "statistical_parity"): 0.5,
    }
    assert {name: values[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(5))
def test_parity_is_the_largest_kolmogorov_smirnov_distance(seed):
    rng = np.random.default_rng(seed)
    values, letters = rng.integers(12, size=80).astype(float), rng.choice(list("abcd?"), 80)
    distances = [
        ks_2samp(values[letters == a], values[letters == b], method="asymp").statistic
        for a, b in combinations("abcd", 2)
    ]
    assert parity_at_worst_threshold(values, groups(letters)) == pytest.approx(max(distances))


def test_no_feature_that_is_left_repeats_the_minutes_of_nba(mirror):
    graph = builtin("nba", mirror)

    def closest(features):
        correlations = np.corrcoef(graph.outcome.values, features.toarray().T)[0, 1:]
        return abs(correlations).max()

    assert closest(split(graph, 0, LABEL_SHARES).graph.features) < 0.95 < closest(graph.features)
