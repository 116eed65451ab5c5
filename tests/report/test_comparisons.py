"""Pairs, flags, findings, the ranking and the relations of measures, on tables made by hand."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from evengraph.report.comparisons import write_comparisons
from evengraph.report.correlations import correlations, rank_correlation
from evengraph.report.findings import findings
from evengraph.report.paired import paired_frame, paired_tables
from evengraph.report.samplers import sampler_exhibits
from evengraph.report.standings import shares_beaten, standings
from evengraph.report.summary import results_table, shuffled_table, write_summary
from evengraph.study.outputs import Outputs
from long_tables import contest_of, results_of, scores

FIELD = {
    "base": scores([0.90, 0.91, 0.89], [0.50, 0.52, 0.48]),
    "good": scores([0.85, 0.87, 0.83], [0.20, 0.23, 0.17]),
    "beaten": scores([0.80, 0.81, 0.79], [0.40, 0.41, 0.39]),
    "idle": scores([0.91, 0.89, 0.87], [0.45, 0.56, 0.49]),
    "empty": scores([0.53, 0.49, 0.51], [0.01, 0.00, 0.02]),
    "degree": scores([0.95, 0.95, 0.95], [0.30, 0.30, 0.30]),
    "random": scores([0.50, 0.51, 0.49], [0.02, 0.01, 0.03]),
}
ROLES = {
    "bases": dict.fromkeys(["good", "beaten", "idle", "empty"], "base"),
    "controls": ["degree", "random"],
    "uninformed": ["random"],
}


def test_a_paired_difference_is_far_narrower_than_either_mean():
    methods = {"m": {"auc": [0.80, 0.70, 0.90]}, "b": {"auc": [0.78, 0.67, 0.89]}}
    (row,) = paired_frame(results_of(methods, bases={"m": "b"})).itertuples()
    assert (row.mean, row.half_width) == pytest.approx((0.02, 0.024841), abs=1e-6)
    assert row.verdict == "noise"


def test_only_seeds_that_both_finished_are_paired():
    methods = {"m": {"auc": [0.8, np.nan, 0.9]}, "b": {"auc": [0.7, 0.6, 0.8]}}
    (table,) = paired_tables(results_of(methods, bases={"m": "b"}))
    assert table.rows == [["m", "b", "0.100 ± 0.000 (2) ✓"]]


def test_a_method_that_predicts_nothing_is_never_called_fairer():
    frame = paired_frame(results_of(FIELD, **ROLES)).query("metric == 'statistical_parity'")
    assert list(frame["verdict"].fillna("none")) == ["better", "better", "noise", "none"]


def classifier(rate, macro):
    return {"auc": [0.7] * 3, "ap": [0.7] * 3, "positive_rate": rate, "f1_macro": [macro] * 3}


@pytest.mark.parametrize(
    ("values", "flag"),
    [
        ({"auc": [0.5, 0.5, 0.5]}, "no better than chance"),
        ({"auc": [0.40, 0.41, 0.40]}, "no better than chance"),
        ({"auc": [0.510, 0.511, 0.509]}, "no better than chance"),
        ({"auc": [0.60, 0.48, 0.57]}, "no better than chance"),
        ({"auc": [0.55, 0.56, 0.55]}, None),
        ({"auc": [0.65, 0.75]}, None),  # Its interval holds 0.5 only because it has two seeds.
        ({"auc": [0.55]}, None),
        (classifier([1, 0.97, 0.9], 0.45), "one class"),
        (classifier([0, 0, 0], 0.45), "one class"),
        (classifier([1, 0.7, 0.7], 0.45), None),
        (classifier([0.02] * 3, 0.8), None),  # It finds a rare class.
        ({"auc": [0.7] * 3, "positive_rate": [0.04] * 3, "f1_macro": [0.3] * 3}, None),
    ],
)
def test_what_counts_as_predicting_nothing(values, flag):
    contest = contest_of({"m": values, "degree": {"auc": [0.93] * 3}}, controls=["degree"])
    assert contest.flags.get("m") == flag


def test_where_chance_is_unknown_the_best_uninformed_control_stands_for_it():
    mrr = {"constant": 0.001, "random": 0.01, "lost": 0.009, "weak": 0.03, "strong": 0.2}
    methods = {name: {"mrr": [value] * 3} for name, value in mrr.items()}
    contest = contest_of(methods, task="triple", uninformed=["constant", "random"])
    assert list(contest.flags) == ["constant", "random", "lost"]


def test_the_findings_say_what_to_use_at_what_cost_and_what_is_noise():
    assert findings(contest_of(FIELD, **ROLES)) == [
        "Most accurate: base (AUC 0.900 ± 0.025, SP 0.500 ± 0.050). Within noise of it: idle. "
        "The control degree reaches 0.950 ± 0.000, more than any method.",
        "Fairest by SP: good (AUC 0.850 ± 0.050, SP 0.200 ± 0.075).",
        "Worth using: good improves SP by 0.300 ± 0.025 over base, "
        "at a cost of 0.050 ± 0.025 in AUC.",
        "Fairer than their base by SP, but another method is on average both fairer and more "
        "accurate: beaten.",
        "Any change in SP from the base is within noise for: idle.",
        "Predicting nothing, so not to be read as fair: empty (no better than chance).",
    ]


def advice(**changed):
    methods = {name: FIELD[name] for name in ("base", "good")} | changed
    bases = {name: "base" for name in methods if name != "base"}
    return " ".join(findings(contest_of(methods, bases=bases)))


def test_no_method_is_called_less_fair_than_a_base_that_predicts_nothing():
    methods = {"base": FIELD["empty"], "good": FIELD["good"]}
    frame = paired_frame(results_of(methods, bases={"good": "base"}))
    assert list(frame["verdict"].fillna("none")) == ["better", "none"]
    assert "less fair" not in advice(base=FIELD["empty"])


@pytest.mark.parametrize(
    "lucky",
    [
        scores([0.99, np.nan, np.nan], [0.01, np.nan, np.nan]),
        scores([0.95] * 3, [0, 0.2, 0.2], positive_rate=[1, 0.5, 0.5]),
    ],
)
def test_a_missing_or_collapsed_seed_wins_nothing(lucky):
    text = advice(lucky=lucky)
    assert text.count("lucky") == 1
    assert "in some seeds: lucky" in text
    assert "Worth using: good" in text


def test_a_method_that_loses_most_of_the_accuracy_is_not_advised():
    text = advice(weak=scores([0.60, 0.61, 0.59], [0.02, 0.03, 0.02]))
    assert "Worth using: weak" not in text
    assert "under half of its lead over chance in AUC: weak" in text


def test_variants_of_one_graph_count_once_in_the_ranking():
    wins, loses = scores([0.9], [0.1]), scores([0.8], [0.2])
    copies = [results_of({"a": wins, "b": loses}, name, graph="x") for name in ("x1", "x2")]
    frame, _ = standings([*copies, results_of({"a": loses, "b": wins}, "y")])
    assert set(frame["mean"]) == {0.5}
    assert set(frame["datasets"]) == {2}


def test_one_seed_supports_no_advice():
    first = {m: {name: values[:1] for name, values in own.items()} for m, own in FIELD.items()}
    text = " ".join(findings(contest_of(first, **ROLES)))
    assert "With one seed, no difference can be told from noise." in text
    assert "Worth using" not in text


def test_tables_mark_flagged_methods_and_gaps_that_shuffled_groups_reach():
    methods = {
        name: FIELD[name] | {"statistical_parity_shuffled": [0.22, 0.18, 0.19]}
        for name in ("base", "good", "empty")
    }
    contest = contest_of(methods)
    assert [row[0] for row in results_table(contest).rows] == ["base", "good", "empty ‡"]
    assert shuffled_table(contest).rows[:2] == [
        ["base", "0.500 ± 0.050", "0.197 ± 0.052"],
        ["good", "0.200 ± 0.075 °", "0.197 ± 0.052"],
    ]
    assert shuffled_table(contest_of(FIELD)) is None


def test_representation_bias_is_within_chance_on_either_side_of_a_half_but_not_far_below():
    biases = {"noise": [0.53, 0.47, 0.53], "mirrored": [0.20, 0.21, 0.22]}
    chance = {"auc": [0.9] * 3, "representation_bias_shuffled": [0.5] * 3}
    methods = {name: chance | {"representation_bias": own} for name, own in biases.items()}
    assert [row[1].endswith("°") for row in shuffled_table(contest_of(methods)).rows] == [
        True,
        False,
    ]


def test_advice_names_a_control_that_is_better_in_both():
    methods = FIELD | {"degree": scores([0.95] * 3, [0.1] * 3)}
    advice = findings(contest_of(methods, **ROLES))[2]
    assert advice.endswith("But the control degree is on average better in both.")


def test_the_ranking_counts_rivals_beaten_and_gives_no_place_for_predicting_nothing():
    first = {"a": scores([0.9], [0.5]), "b": scores([0.8], [0.1]), "c": scores([0.5], [0.0])}
    second = {"a": scores([0.7], [0.3]), "b": scores([0.8], [0.2]), "c": scores([0.9], [0.1])}
    frame, (table,) = standings([results_of(first, "x"), results_of(second, "y")])
    overall = frame.query("measure == 'Overall'").set_index("method")
    assert overall["mean"].to_dict() == {"b": 0.625, "a": 0.375, "c": 0.5}
    assert [row[:3] for row in table.rows] == [["1", "b", "2"], ["2", "a", "2"], ["–", "c ‡1", "2"]]


def test_a_seed_with_one_class_loses_in_fairness_and_is_in_no_correlation():
    collapses = scores([0.8] * 3, [0.3, 0.3, 0], positive_rate=[0.5, 0.5, 1])
    contest = contest_of({"a": collapses, "b": scores([0.8] * 3, [0.2] * 3)})
    assert not contest.flags
    assert shares_beaten(contest)["SP"].to_dict() == {"a": 0, "b": 1}
    kept = contest.meaningful_costs(contest.fairness[0]).notna()
    assert kept.to_numpy().tolist() == [[True, True, False], [True] * 3]


def test_a_seed_without_a_result_is_lost():
    lucky = scores([0.9, np.nan, np.nan], [0.1, np.nan, np.nan])
    shares = shares_beaten(contest_of({"lucky": lucky, "steady": scores([0.8] * 3, [0.2] * 3)}))
    assert shares["Overall"].to_dict() == pytest.approx({"lucky": 1 / 3, "steady": 2 / 3})


def test_a_method_flagged_on_two_variants_of_a_graph_is_flagged_on_one_dataset():
    methods = {"a": scores([0.9], [0.1]), "b": scores([0.8], [0.2]), "c": scores([0.5], [0.0])}
    frame, _ = standings([results_of(methods, name, graph="x") for name in ("x1", "x2")])
    assert set(frame.query("method == 'c'")["flagged_on"]) == {1}


def test_rank_correlation_is_spearmans_with_ties_and_gaps():
    first, second = np.random.default_rng(0).integers(6, size=(2, 12, 3)).astype(float)
    first[2, 0] = second[5, 0] = np.nan
    expected = [
        spearmanr(a, b, nan_policy="omit")[0] for a, b in zip(first.T, second.T, strict=True)
    ]
    found = rank_correlation(pd.DataFrame(first), pd.DataFrame(second))
    assert found.mean == pytest.approx(np.mean(expected))
    assert rank_correlation(pd.DataFrame(first[:3]), pd.DataFrame(second[:3])).seeds == 0


def test_correlations_are_of_better_with_better_and_leave_flagged_methods_out():
    methods = {
        f"m{i}": scores([0.7 + i / 20], [i / 10], representation_bias=[0.5 + i * (-1) ** i / 10])
        for i in range(4)
    }
    methods["empty"] = scores([0.5], [0.9], representation_bias=[0.5])
    found = {(a.short, b.short): e.mean for (a, b), e in correlations(contest_of(methods)).items()}
    assert found == pytest.approx({("AUC", "SP"): -1, ("AUC", "RB"): -1, ("SP", "RB"): 1})


def test_the_sampler_table_names_changed_verdicts_and_judges_each_sampler_by_itself():
    def matched(name, auc, parity):
        return FIELD[name] | {"auc_matched": [auc] * 3, "statistical_parity_matched": parity}

    methods = {
        "base": matched("base", 0.9, [0.05, 0.06, 0.04]),
        "good": matched("good", 0.8, [0.15, 0.17, 0.13]),
        "beaten": matched("beaten", 0.5, [0.0] * 3),
    }
    _, (conclusions, _), _ = sampler_exhibits(results_of(methods, **ROLES))
    assert [row[1:4] for row in conclusions.rows[2:]] == [
        ["uniform", "good", "–"],
        ["matched", "base", "good: better → worse; beaten: better → ‡"],
    ]


def test_every_planned_file_is_written_even_if_the_results_leave_it_empty(tmp_path):
    roles = {"bases": {"m": "gone"}, "trials": {"t[x=1]": ("t", "x=1")}, "compare_measures": True}
    study = {name: results_of({"m": {"auc": [np.nan]}}, name, **roles) for name in "xy"}
    outputs = Outputs(str(tmp_path))
    write_comparisons(study, outputs)
    written = {str(path) for path in tmp_path.rglob("*.*")}
    assert written == set(outputs.comparisons(dict.fromkeys(study, roles)))
    assert "No method predicts anything" in Path(outputs.findings).read_text()
    write_summary(study["x"], outputs)
