"""Which cells of the regression, influence and shilling tasks are planned, and why not others."""

import shutil

import pytest

from evengraph.errors import InputError
from evengraph.locations import RESOURCES
from evengraph.study.plan import Plan

PEOPLE = {"edges": "edges.csv", "nodes": "people.csv", "outcome": "age"}
MINE = {
    "people": PEOPLE,
    "protected": PEOPLE | {"sensitive": "age", "continuous": "age"},
    "few": {"edges": "edges.csv", "nodes": "few.csv", "outcome": "pay"},
    "shop": {"edges": "edges.csv", "bipartite": True},
}


@pytest.fixture(autouse=True)
def _example(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RESOURCES / "example", tmp_path / "example"))
    people = (RESOURCES / "example" / "people.csv").read_text().splitlines()[1:12]
    rows = [f"{row.split(',')[0]},{pay}\n" for pay, row in enumerate(people)]
    (tmp_path / "example" / "few.csv").write_text("".join(["id,pay\n", *rows]))


def plan(dataset, task, method, **options):
    config = {"datasets": dataset, "tasks": task, "methods": method, "seeds": 0}
    return Plan(config | {"custom_datasets": MINE} | options)


@pytest.mark.parametrize(
    ("dataset", "task", "method", "options", "reason"),
    [
        ("karate", "regression", "degree", {}, "has no outcome"),
        ("few", "regression", "degree", {}, "11 known outcomes are too few"),
        ("protected", "regression", "monet", {}, "would see the held-out outcomes"),
        ("people", "regression", "nifty", {}, "does not do the regression task"),
        ("karate", "influence", "degree", {}, "lower `influencers`"),
        ("shop", "influence", "degree", {}, "has two sides"),
        ("g1", "influence", "degree", {"cascade_chance": 0}, "cascade_chance"),
        ("g1", "shilling", "degree", {}, "has one side"),
        ("shop", "shilling", "degree", {"similar_items": 100}, "items are too few"),
        ("shop", "shilling", "fairwalk", {}, "'known_attacks' is continuous"),
    ],
)
def test_a_cell_that_cannot_run_says_why(dataset, task, method, options, reason):
    with pytest.raises(InputError, match=reason):
        plan(dataset, task, method, **options)


def test_monet_protects_the_attacks_traces_on_a_graph_with_no_attribute():
    (cell,) = plan("shop", "shilling", "monet").cells
    assert cell.job.inputs["fitted"].settings["protect"] == ("known_attacks",)


def test_the_options_of_a_cascade_retrain_nothing():
    first, second = (
        plan("g1", "influence", "deepwalk", **options).cells[0].job
        for options in ({}, {"cascade_chance": 0.1, "influencers": 5, "first_medoids": "spread"})
    )
    assert first.inputs["fitted"].path == second.inputs["fitted"].path
    assert first.inputs["predictions"].path != second.inputs["predictions"].path


@pytest.mark.parametrize("method", ["gcn", "cf-augment", "cf-pairing"])
def test_every_network_with_a_classifier_of_its_own_says_so(method):
    methods = [method, "degree"]
    chosen = plan("generator", "node", methods, epoch_labels="validation").cells[0]
    refused = plan("generator", "node", methods, node_classifier="propagation").cells[0]
    assert (chosen.reason, refused.job) == (None, None)
