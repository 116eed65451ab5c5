"""config/tasks.yaml at a small size, and regression on a user's table, through to the page."""

import shutil

import pandas as pd
import pytest
import yaml

from browsing import Reader, chromium
from evengraph.locations import PROJECT, RESOURCES
from evengraph.report import headlines

pytestmark = pytest.mark.xdist_group("tasks")

PAY = {"edges": "edges.csv", "nodes": "people.csv", "sensitive": "gender", "outcome": "grade"}
KEPT = {"rice": "walk-cross-4", "rice-clusters": "spectral", "monet-films": "item-monet"}
TASKS = {
    "rice": "influence",
    "rice-clusters": "cluster",
    "monet-films": "shilling",
    "mine": "regression",
}


@pytest.fixture(scope="module")
def results(tmp_path_factory, snakemake, mirror):
    folder = tmp_path_factory.mktemp("tasks") / "study"
    shutil.copytree(RESOURCES / "example", folder)
    config = yaml.safe_load((PROJECT / "config" / "tasks.yaml").read_text())
    for variant in config["variants"].values():
        variant["params"] |= {"dim": 4, "walks_per_node": 2}
    designs = {name: config["per_dataset"][name] | {"methods": m} for name, m in KEPT.items()}
    config |= {
        "datasets": list(TASKS),
        "seeds": 0,
        "permutations": 2,
        "custom_datasets": {"mine": PAY},
        "per_dataset": designs | {"mine": {"tasks": "regression", "methods": "degree"}},
        "data_mirror": str(mirror),
    }
    done = snakemake(folder, config, cores=1)
    assert done.returncode == 0, done.stdout
    return folder / "results" / config["name"]


@pytest.mark.parametrize(("dataset", "task"), TASKS.items())
def test_every_headline_is_measured_and_tabulated(results, dataset, task):
    metrics = pd.read_parquet(results / "metrics.parquet").query("dataset == @dataset")
    table, shown = (results / f"tables/results-{dataset}.md").read_text(), headlines.TASKS[task]
    defined = set(metrics.dropna(subset="value")["metric"])
    assert {h.metric for h in shown.plotted if h not in headlines.CONTINUOUS} <= defined
    for headline in shown.utility + shown.tabulated:
        assert (headline.header in table) == (headline not in headlines.CONTINUOUS)


def test_the_page_shows_each_task(results, program):
    path = results / "report" / "index.html"
    with chromium(program("chromium")) as browser, Reader(browser, path) as reader:
        for dataset, task in TASKS.items():
            reader.choose(dataset=dataset)
            assert f"{headlines.TASKS[task].title} on {dataset}" in reader.text()
            assert len(reader.rows("leaderboard")) == 1
        reader.choose(dataset="monet-films")
        reader.show("summary")
        assert "known_attacks" in reader.text()
