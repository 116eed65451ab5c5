"""One small study through the real Snakemake, and everything that it should leave."""

import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

from browsing import Reader, chromium
from evengraph.locations import RESOURCES
from samples import METHODS, builtin, quick_params, run_cell

pytestmark = pytest.mark.xdist_group("study")

MINE = {"edges": "edges.csv", "nodes": "people.csv", "sensitive": ["gender"], "label": "hired"}
STUDY = {
    "datasets": ["karate", "mine"],
    "methods": ["fairot+small", "features"],
    "seeds": [0, 1],
    "custom_datasets": {"mine": MINE | {"features": ["age", "grade"]}},
    "variants": {
        "small": {"base": "node2vec", "params": quick_params(METHODS["node2vec"]).model_dump()}
    },
    "tables": [1, 2, 3, 4],
    "figures": [3, 7],
    "permutations": 0,
}
KEY = ["dataset", "task", "method", "seed", "attribute", "metric"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory, snakemake):
    folder = tmp_path_factory.mktemp("study") / "with space"
    shutil.copytree(RESOURCES / "example", folder)
    done = snakemake(folder, STUDY)
    assert done.returncode == 0, done.stdout
    (folder / "first run.txt").write_text(done.stdout)
    return folder


def test_the_terminal_has_the_plan_the_progress_and_the_headline_and_little_else(folder):
    before, _, after = (folder / "first run.txt").read_text().partition("\n\n")
    progress = re.findall(r"\n\d+:\d\d:\d\d  (\d+) of 10 cells, .*", before)
    assert progress[-1] == "10"
    assert "10 cells, 6 unsupported.\n  karate, link: features needs node features" in before
    assert len(before.splitlines()) - len(progress) <= 6
    metrics = pd.read_parquet(folder / "results/metrics.parquet")
    auc = metrics.query("dataset == 'karate' and metric == 'auc'")["value"].mean()
    assert re.search(rf"\nfairot\+small\D+{auc:.3f}", after)
    assert after.endswith("\nThe report is results/report/index.html\n")


def test_metrics_follow_the_contract(folder):
    metrics = pd.read_parquet(folder / "results/metrics.parquet")
    assert list(metrics.columns) == [*KEY, "value", "note"]
    assert not metrics.duplicated(KEY).any()
    assert metrics.loc[metrics["value"].isna(), "note"].notna().all()
    link = metrics.query(
        "dataset == 'mine' and task == 'link' and method == 'features' and seed == 0"
    )
    assert {"auc", "ap", "accuracy", "f1", "positive_rate"} <= set(
        link.loc[link["attribute"].isna(), "metric"]
    )
    fairness = {"disparate_impact", "statistical_parity", "equal_opportunity"}
    fairness |= {"acceptance_rate_parity", "representation_bias"}
    assert fairness <= set(link.loc[link["attribute"] == "gender", "metric"])
    twin = pd.read_csv(folder / "results/metrics.csv")
    pd.testing.assert_series_equal(twin["value"], metrics["value"], rtol=1e-12, atol=0)


def test_the_workflow_gives_the_numbers_of_the_plain_functions(folder):
    metrics = pd.read_parquet(folder / "results/metrics.parquet")
    rows = metrics.query("dataset == 'karate' and seed == 1")
    expected, _ = run_cell(builtin("karate"), "fairot+node2vec", seed=1)
    assert list(rows["value"].fillna(-9)) == [-9 if v is None else v for v in expected.values()]


def test_runs_list_every_cell(folder):
    runs = pd.read_parquet(folder / "results/runs.parquet")
    assert runs["status"].value_counts().to_dict() == {"ok": 10, "unsupported": 6}
    assert runs.query("status == 'unsupported'")["reason"].notna().all()
    assert (runs.query("status == 'ok'")[["fit_seconds", "peak_mb"]] > 0).all(axis=None)
    assert json.loads(runs["params"][0])["node2vec"]["dim"] == 16


def test_table_3_says_how_to_supply_what_is_absent(folder):
    row = pd.read_csv(folder / "results/tables/table3.csv").iloc[0]
    assert (row["dataset"], row["paper_nodes"]) == ("polblogs", 1490)
    assert pd.isna(row["nodes"])
    assert "data_mirror" in row["note"]


def test_the_page_shows_everything_without_the_network(folder, program):
    path, text = folder / "results/report/index.html", ""
    with chromium(program("chromium")) as browser, Reader(browser, path) as reader:
        page = reader.page
        widths = page.eval_on_selector_all("img", "images => images.map(i => i.naturalWidth)")
        links = page.eval_on_selector_all("a", "links => links.map(a => a.getAttribute('href'))")
        assert "Node classification on mine" not in reader.text()
        reader.choose(dataset="mine", task="Node classification")
        printed = (folder / "results/tables/results-mine.md").read_text()
        assert len(reader.rows("leaderboard")) == 2
        assert all(f"| {' | '.join(row)} |" in printed for row in reader.rows("leaderboard"))
        for view in ("summary", "comparison", "diagnose", "survey", "study"):
            reader.show(view)
            text += reader.text()
    assert len(widths) == 5
    assert min(widths) > 1000
    assert all(link.startswith("#") or (path.parent / link).exists() for link in links)
    for expected in ("Node classification on mine", "Table 1", "Table 4", "has no labels"):
        assert expected in text


def test_a_method_leads_to_the_scores_of_its_first_seed_on_the_training_graph(folder, program):
    path = folder / "results/report/index.html"
    metrics = pd.read_parquet(folder / "results/metrics.parquet")
    cells = metrics.query("dataset == 'mine' and task == 'link'")
    with chromium(program("chromium")) as browser, Reader(browser, path, "dataset=mine") as reader:
        points = reader.page.eval_on_selector("#tradeoff", "p => p.data.map(t => [t.name, t.y[0]])")
        means = cells.query("metric == 'auc'").groupby("method")["value"].mean()
        assert dict(points) == pytest.approx(means.to_dict())
        assert not [url for url in reader.requests if url.endswith(".js")]
        reader.click("#leaderboard >> text=features")
        assert len([url for url in reader.requests if url.endswith(".js")]) == 2
        nodes = pd.DataFrame(reader.saved_rows("nodes"))[["Score", "Degree"]].astype(float)
        reader.show("summary")
        edges = int(dict(reader.rows("statistics"))["Edges"])
    own = cells.query("method == 'features' and seed == 0 and metric == 'individual_score_mean'")
    assert nodes["Score"].mean() == pytest.approx(own["value"].item())
    assert nodes["Degree"].sum() / 2 == pytest.approx(0.7 * edges, abs=2)


def test_a_page_without_its_data_folder_says_so(folder, program, tmp_path):
    path = Path(shutil.copy(folder / "results/report/index.html", tmp_path))
    with chromium(program("chromium")) as browser:
        assert "Keep the data folder beside" in Reader(browser, path, "view=diagnose").text()


def test_a_second_run_has_nothing_to_do(folder, snakemake):
    (folder / "edges.csv").touch()
    assert "Nothing to be done" in snakemake(folder, STUDY).stdout


def test_bad_input_gives_one_message_and_harms_nothing(folder, snakemake):
    before = (folder / "results/metrics.parquet").read_bytes()
    done = snakemake(folder, STUDY | {"methods": ["fairwalks"]})
    assert done.returncode != 0
    assert "Did you mean 'fairwalk'?" in done.stdout
    assert "Traceback" not in done.stdout
    assert (folder / "results/metrics.parquet").read_bytes() == before


def test_a_named_study_reuses_the_cells_and_drops_what_it_no_longer_has(folder, snakemake):
    named = STUDY | {"name": "second", "tables": [], "figures": []}
    (folder / "results/second/tables").mkdir(parents=True)
    (folder / "results/second/tables/results-final.tex").write_text("by hand")
    for datasets in (["karate", "mine"], ["karate"]):
        # Snakemake's own records must not be needed to notice the change.
        shutil.rmtree(folder / ".snakemake")
        done = snakemake(folder, named | {"datasets": datasets})
        assert done.returncode == 0, done.stdout
        assert "Rule: embed" not in done.log
        assert "Rule: collect" in done.log
    first, second = (
        pd.read_parquet(folder / "results" / name / "runs.parquet") for name in ("", "second")
    )
    pd.testing.assert_frame_equal(first.query("dataset == 'karate'"), second)
    assert not list(folder.glob("results/second/*/*mine*"))
    assert not list(folder.glob("results/second/tables/ranking.*"))
    assert (folder / "results/second/tables/results-final.tex").exists()
