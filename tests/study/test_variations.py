"""Planning with hidden attributes, intersections and a varied setting."""

from collections import Counter

import pytest

from evengraph.errors import InputError
from evengraph.locations import RESOURCES
from evengraph.study.exports import plan_exports
from evengraph.study.plan import Plan
from evengraph.study.reports import Reports

BASE = {"datasets": ["g6"], "methods": ["svd"], "seeds": [0], "tasks": ["link"], "download": False}
SHARES = {"vary": {"g6": {"hidden_share": [0, 0.3, 0.6]}}}
EXAMPLE = {
    "edges": str(RESOURCES / "example" / "edges.csv"),
    "nodes": str(RESOURCES / "example" / "people.csv"),
    "sensitive": ["gender", "age"],
    "continuous": ["age"],
}
MINE = {"datasets": ["mine"], "custom_datasets": {"mine": EXAMPLE}}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def stages(**changes):
    jobs = {job.path: job.stage for end in Plan(BASE | changes).measures for job in end.lineage}
    return Counter(jobs.values())


@pytest.mark.parametrize(
    ("method", "thrice"),
    [
        ("svd", []),
        ("inform-graph+svd+inform-result", []),
        ("svd+rerank", ["adjust_scores", "measure"]),
        ("svd+leace", ["adjust_embedding", "predict", "measure"]),
        ("fairwalk", ["embed", "predict", "measure"]),
        ("inform-graph+fairwalk", ["repair", "embed", "predict", "measure"]),
        ("fairot+svd", ["repair", "embed", "predict", "measure"]),
    ],
)
def test_only_what_sees_the_attribute_is_run_for_each_hidden_share(method, thrice):
    counts = stages(methods=[method], **SHARES)
    assert counts.pop("hide", 0) == (2 if thrice else 0)
    assert {stage: n for stage, n in counts.items() if n > 1} == dict.fromkeys(thrice, 3)


def test_no_method_that_protects_gets_the_truth_and_the_measures_do():
    methods = ["fairot+fairwalk+leace", "inform-graph+fairwalk+rerank"]
    for measure in Plan(BASE | {"methods": methods, "hidden_share": 0.5}).measures:
        assert measure.inputs["view"].stage == "split"
        views = [
            job.inputs["view"].stage
            for job in measure.lineage
            if "id" in job.settings and job.inputs
        ]
        assert views == ["hide", "repair", "hide"]


@pytest.mark.parametrize(("impute", "runs"), [(False, False), (True, True)])
def test_a_method_that_needs_every_value_runs_only_with_imputation(impute, runs):
    config = {"methods": ["svd", "nifty"], "tasks": ["node"], "hidden_share": 0.2, "impute": impute}
    nifty = Plan(BASE | config).cells[1]
    assert nifty.reason == (None if runs else "nifty needs 'A' for every node, and some lack it")


def test_another_program_is_not_given_the_truth_either():
    exports = plan_exports(Plan(BASE | SHARES | {"methods": ["external"]}), pairs=False)
    assert [export.view.stage for export in exports] == ["split", "hide", "hide"]


def test_an_intersection_refits_nothing():
    plain, combined = (
        Plan(BASE | more).measures[0] for more in ({}, {"intersections": [["A", "B"]]})
    )
    assert plain.input_paths == combined.input_paths
    assert plain.path != combined.path


def test_each_value_keeps_the_datasets_other_settings():
    config = {
        "datasets": ["g1", "small"],
        "dataset_variants": {"small": {"base": "g6", "params": {"nodes": 80, "seed": 9}}},
        "per_dataset": {"small": {"seeds": [4]}},
        "protect": {"small": "B"},
        "vary": {"small": {"seed": [1, 2]}},
    }
    graphs = Plan(BASE | config).graphs
    assert list(graphs) == ["g1", "small_seed_1", "small_seed_2"]
    last = graphs["small_seed_2"]
    assert last.job.settings["params"].items() >= {"nodes": 80, "seed": 2}.items()
    assert (last.protect, last.design.seeds) == (("B",), [4])


def test_a_users_dataset_can_be_varied():
    graphs = Plan(BASE | MINE | {"vary": {"mine": {"directed": [False, True]}}}).graphs
    assert [graph.traits.directed for graph in graphs.values()] == [False, True]


def test_more_values_add_no_pictures_or_tables():
    few, many = (Plan(BASE | {"vary": {"g6": {"seed": list(range(n))}}}) for n in (2, 9))
    assert len(many.cells) == 9
    assert len(few.pictures) == len(many.pictures) > 0
    assert Reports(few).exhibits == Reports(many).exhibits


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"vary": {"g6": {"seed": list(range(40_000))}}, "seeds": [0, 1, 2]}, "120,000 cells"),
        ({"vary": {"g5": {"seed": [1]}}}, "vary: .*'g5'"),
        ({"vary": {"g6": {"seed": [1], "nodes": [99]}}}, "one setting"),
        ({"vary": {"g6": {"seed": []}}}, "one setting and its values"),
        ({"vary": {"g6": {"seeds": [1, 2]}}}, "can't be varied"),
        ({"vary": {"g6": {"node": [99]}}}, "'nodes'"),
        ({"vary": {"g6": {"hidden_share": [0.5, 1]}}}, "hidden_share: .*less than 1"),
        ({"vary": {"g6": {"seed": [[1, 2]]}}}, "numbers, words"),
        (
            {"datasets": ["generator"], "vary": {"generator": {"minority": [0.5, 0.05]}}},
            "generator_minority_0.05: With minority 0.05, label_correlation is within",
        ),
        ({"hidden_groups": ["0"]}, "hidden_groups needs `hidden_share`"),
        ({"intersections": ["A", "B"]}, "list of lists"),
        ({"intersections": [["A", "A"]]}, "two attributes or more"),
        ({"intersections": [["A", "b"]]}, "dataset g6: intersections: .*'b'"),
        (MINE | {"intersections": [["gender", "age"]]}, "'age' is continuous"),
        (MINE | {"protect": "age", "hidden_groups": ["old"]}, "'age' is continuous"),
    ],
)
def test_mistakes_are_refused_before_any_job(changes, message):
    with pytest.raises(InputError, match=message):
        Plan(BASE | changes)
