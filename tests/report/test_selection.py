from dataclasses import replace

import numpy as np
import pytest

from evengraph.report.findings import findings
from evengraph.report.fronts import choices, trials
from evengraph.report.standings import shares_beaten
from evengraph.report.summary import results_table
from long_tables import results_from, results_of
from samples import predict_chain, random_graph, stage


def trial(validation, test=(0.7, 0.3), seeds=2, **more):
    """Each part is an AUC and a parity gap: a number for all seeds, or a list."""
    names = ["auc_validation", "statistical_parity_validation", "auc", "statistical_parity"]
    values = dict(zip(names, [*validation, *test], strict=True)) | more
    return {name: np.broadcast_to(value, seeds).tolist() for name, value in values.items()}


def sweep(methods, **rule):
    named = {name: tuple(name.removesuffix("]").split("[")) for name in methods if "[" in name}
    return results_of(methods, trials=named, bases={"m": "b"}, rule=rule)


def chosen(results, method="m"):
    own = results.selections[0].choices
    return [own[method, seed].trial or own[method, seed].why_none for seed in results.seeds]


TRIALS = {
    "b[x=1]": trial((0.90, 0.60)),
    "b[x=2]": trial((0.88, 0.50)),
    "m[x=1]": trial((0.89, 0.40), test=(0.90, 0.50)),
    "m[x=2]": trial(([0.85, 0.84], 0.20), test=(0.80, 0.20)),
    "m[x=3]": trial((0.60, 0.10), test=(0.60, 0.10)),
    "m[x=4]": trial((0.80, 0.30), test=(0.99, 0.00)),
}


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({}, ["m[x=2]", "m[x=1]"]),
        ({"loss": 0.3}, ["m[x=3]"] * 2),
        ({"loss": 0}, ["no trial meets the rule"] * 2),
        ({"choose": "most-accurate"}, ["m[x=1]"] * 2),
        ({"choose": "most-accurate", "gap": 0.3}, ["m[x=2]"] * 2),
        ({"gap": 0.3}, ["m[x=2]", "no trial meets the rule"]),
    ],
)
def test_each_seed_chooses_by_the_rule(rule, expected):
    assert chosen(sweep(TRIALS, **rule)) == expected


def test_a_base_model_is_tuned_by_the_same_rule_against_its_own_best():
    assert chosen(sweep(TRIALS), "b") == ["b[x=2]"] * 2
    assert chosen(sweep(TRIALS, loss=0.01), "b") == ["b[x=1]"] * 2


def test_the_rule_may_name_another_gap():
    methods = {
        "b": trial((0.9, 0.5)),
        "m[x=1]": trial((0.9, 0.1), equal_opportunity_validation=0.3),
        "m[x=2]": trial((0.9, 0.2), equal_opportunity_validation=0.2),
    }
    assert chosen(sweep(methods, fairness="equal_opportunity")) == ["m[x=2]"] * 2


def test_a_trial_of_one_class_or_without_its_base_is_not_chosen():
    methods = {
        "m[x=1]": trial((0.9, 0.0), positive_rate_validation=1),
        "m[x=2]": trial((0.9, 0.2), positive_rate_validation=[0.5, 1]),
    }
    found = chosen(sweep(methods | {"b": trial((0.9, 0.5))}))
    assert found == ["m[x=2]", "every trial predicts one class"]
    assert chosen(sweep(methods))[0] == "its base model has no result"


def test_the_tables_hold_the_chosen_trials_test_values_and_the_area_of_the_validation_front():
    results = sweep(TRIALS)
    assert results_table(results.main_contests[0]).rows[1][:2] == ["m", "0.850 ± 0.635"]
    frame, (table,) = choices(results)
    assert table.rows[1][:3] == ["m", "x=2 (1); x=1 (1)", "4"]
    # x=4 is the best on the test part, but was beaten on validation and so adds nothing.
    area = 0.1 * 0.2 + 0.3 * 0.6 + 0.5 * 0.8
    assert list(frame.query("method == 'm'")["area"]) == pytest.approx([area] * 2)
    on_front = trials(results)[0].query("method == 'm' and metric == 'auc'")["seeds_on_front"]
    assert list(on_front) == [2, 2, 2, 0]


def test_if_no_trial_meets_the_rule_the_tables_say_so_and_show_no_value():
    results, said = sweep(TRIALS, loss=0), "no trial meets the rule in 2 of 2 seeds"
    (contest,) = results.main_contests
    assert choices(results)[1][0].rows[1][:5] == ["m", said, "4", "–", "–"]
    assert results_table(contest).rows[1] == ["m", "–", "–"]
    assert f"m: {said}." in results_table(contest).footnotes
    assert said in findings(contest)[-1]


def test_without_a_validation_part_nothing_is_chosen():
    methods = {f"m[x={x}]": {"modularity": [x / 10]} for x in (1, 2)}
    results = results_of(methods, task="cluster", trials=dict.fromkeys(methods, ("m", "")))
    assert results.main_contests[0].methods == list(methods)
    assert "no validation part" in choices(results)[1][0].caption


def with_other_test_labels(held_out, task, rng):
    test = held_out.evaluated["test"]
    if task == "link":
        test = replace(test, truth=rng.permutation(test.truth))
    else:
        codes = test.codes.copy()
        codes[test.known] = rng.permutation(codes[test.known])
        test = replace(test, codes=codes)
    return replace(held_out, evaluated=held_out.evaluated | {"test": test})


@pytest.mark.parametrize("task", ["link", "node"])
def test_changing_the_test_labels_never_changes_a_selection(task, monkeypatch):
    """Real fits, measured again under other test labels, which do move the best trial on test."""
    monkeypatch.setattr(f"evengraph.tasks.{task}.measure.measure_representation", lambda *_: None)
    graph, settings = random_graph(n=120), {f"m[dim={dim}]": dim for dim in (2, 4, 8, 16)}
    fits = {name: predict_chain("svd", graph, task, dim=dim) for name, dim in settings.items()}
    selected, best_on_test = set(), set()
    for draw in range(6):
        rows = []
        for name, (cell, held_out, predictions) in fits.items():
            changed = with_other_test_labels(held_out, task, np.random.default_rng(draw))
            sheet = stage(task, "measure")(cell, changed if draw else held_out, predictions)
            rows += [("d", task, name, 0, *row) for row in sheet.values]
        results = results_from(rows, trials=dict.fromkeys(settings, ("m", "")))
        selected.add(results.selections[0].choices["m", 0].trial)
        on_test = results.all_metrics.query("metric == 'auc'").set_index("method")["value"]
        best_on_test.add(on_test.idxmax())
    assert len(selected) == 1
    assert selected < set(settings)
    assert len(best_on_test) > 1


def test_no_value_but_a_seeds_own_validation_values_sways_its_choice():
    rng = np.random.default_rng(0)

    def drawn():
        return {
            name: trial(
                rng.uniform(0.8, 0.9, (2, 2)), rng.random((2, 2)), positive_rate=rng.random(2)
            )
            for name in TRIALS
        }

    for _ in range(10):
        first, second = drawn(), drawn()
        for name in TRIALS:
            for metric in ("auc_validation", "statistical_parity_validation"):
                second[name][metric][0] = first[name][metric][0]
        assert chosen(sweep(first))[0] == chosen(sweep(second))[0]


def test_a_method_that_never_meets_the_rule_loses_every_seed_of_the_ranking():
    shares = shares_beaten(sweep(TRIALS, loss=0).main_contests[0])
    assert shares["Overall"].to_dict() == {"b": 1, "m": 0}
