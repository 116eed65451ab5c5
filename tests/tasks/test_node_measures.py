import numpy as np
import pytest

from evengraph.columns import Label
from evengraph.methods.fitted import Fitted
from evengraph.tasks.cell import Cell
from evengraph.tasks.node.distance import aggregated_distances, band_accuracies, hop_distances
from evengraph.tasks.node.hold_out import HeldOutLabels
from evengraph.tasks.node.measure import measure
from evengraph.tasks.node.predict import NodePredictions
from samples import by_name, groups, random_graph, run_cell, small_graph


def measured(letters, truth, probabilities, positive=None):
    graph, label = small_graph([(0, 1)], letters), Label.from_classes("y", groups(truth), positive)
    cell, held_out = Cell(graph, graph, Fitted(), 0, 1, 0), HeldOutLabels(label, {"test": label})
    return by_name(measure(cell, held_out, NodePredictions(probabilities)))


def binary(scores):
    return np.column_stack([1 - np.array(scores), scores])


def test_three_groups_worked_example():
    scores = [0.9, 0.8, 0.6, 0.2, 0.7, 0.4, 0.3, 0.1, 0.8, 0.7, 0.6, 0.55]
    values, _ = measured("aaaabbbbcccc", "110011001000", binary(scores), positive="1")
    expected = {"accuracy": 7 / 12, "f1": 8 / 13, "f1_macro": 0.580420, "auc": 61 / 70}
    expected |= {"positive_rate": 8 / 12, ("s", "statistical_parity"): 3 / 4}
    expected |= {("s", "equal_opportunity"): 1 / 2, ("s", "equalised_odds"): 1}
    expected |= {("s", "disparate_impact"): 1 / 4}
    assert {key: values[key] for key in expected} == pytest.approx(expected, abs=1e-6)


def test_three_classes_worked_example():
    predicted = [0, 0, 1, 0, 2, 2, 0, 1, 1, 1, 2, 1]
    values, _ = measured("aaaaaabbbbbb", "001122" * 2, np.eye(3)[predicted])
    assert (values["accuracy"], values["f1"]) == pytest.approx((3 / 4, 0.757937), abs=1e-6)
    per_class = {
        "statistical_parity": [1 / 3, 1 / 2, 1 / 6],
        "equal_opportunity": [1 / 2, 1 / 2, 1 / 2],
        "equalised_odds": [1 / 2, 1 / 2, 1 / 2],
    }
    for metric, gaps in per_class.items():
        assert [values["s", f"{metric}_class_{c}"] for c in range(3)] == pytest.approx(gaps)
        assert values["s", metric] == pytest.approx(max(gaps))
    assert values["s", "disparate_impact"] == pytest.approx(1 / 4)


def test_the_declared_class_is_the_positive_one():
    values, _ = measured("aabb", "0101", binary([0.1, 0.2, 0.3, 0.9]), positive="0")
    assert (values["positive_rate"], values["s", "disparate_impact"]) == (3 / 4, 1 / 2)


def test_a_group_without_positives_is_left_out_and_named():
    values, notes = measured("aabbcc", "101000", binary([0.9, 0.1, 0.2, 0.1, 0.9, 0.9]), "1")
    assert values["s", "equal_opportunity"] == 1
    assert notes["s", "equal_opportunity"] == "groups left out: c"


def test_a_constant_predictor_is_flagged():
    values, notes = run_cell(random_graph(), "constant", "node")
    assert (values["auc"], values["s", "statistical_parity"]) == (0.5, 0)
    assert "one class" in notes["s", "statistical_parity"]


def test_shuffled_groups_show_what_is_noise():
    values, _ = run_cell(random_graph(300), "features", "node", permutations=19)
    assert values["s", "statistical_parity"] > values["s", "statistical_parity_shuffled"] > 0.03
    assert values["s", "representation_bias_shuffled"] == pytest.approx(0.5, abs=0.03)
    assert values["s", "representation_bias_p_value"] == 1 / 20
    assert values["t", "representation_bias_p_value"] > 1 / 20


def test_distances_from_the_training_nodes_worked_example():
    path, everyone = small_graph([(0, 1), (1, 2), (2, 3), (3, 4)], "aaaaaa"), np.arange(5)
    found = aggregated_distances(path, np.arange(6.0)[:, None], np.array([0]), everyone)
    assert found == pytest.approx([0, 0.416667, 1.25, 2.083333, 2.5], abs=1e-6)
    assert hop_distances(path, np.array([0, 4]), np.arange(6)).tolist() == [0, 1, 2, 1, 0, np.inf]


def test_bands_run_from_near_to_far():
    distances = np.random.default_rng(0).permutation(20).astype(float)
    assert band_accuracies(distances < 8, distances).tolist() == [1, 1, 0, 0, 0]


def test_bands_average_to_the_accuracy():
    values, _ = run_cell(random_graph(200), "features", "node")
    for kind in ("hops", "features"):
        bands = [values[f"accuracy_by_{kind}_{band}"] for band in range(1, 6)]
        assert np.mean(bands) == pytest.approx(values["accuracy"])
        assert values[f"accuracy_by_{kind}_drop"] == bands[0] - bands[-1]


def test_stability_counts_changed_test_predictions():
    graph, label = small_graph([(0, 1)], "aabb"), Label.from_classes("y", groups("010?"), "1")
    fitted = Fitted(
        counterfactual_classes=np.array([1, 1, 0, 1]),
        noisy_classes=np.array([[0, 1, 0, 1], [1, 0, 1, 1]]),
    )
    sheet = measure(
        Cell(graph, graph, fitted, 0, 1, 0),
        HeldOutLabels(label, {"test": label}),
        NodePredictions(binary([0.1, 0.9, 0.2, 0.1])),
    )
    values, _ = by_name(sheet)
    assert (values["counterfactual_unfairness"], values["instability"]) == (1 / 3, 1 / 2)
    assert values["s", "statistical_parity_mean_score"] == pytest.approx(0.5 - 0.2)
