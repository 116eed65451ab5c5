"""Plug-ins, another program's results and a rerun, through the real commands."""

import json
import platform
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from networkx import karate_club_graph
from pyarrow import parquet

from evengraph.datasets.sources import sha256_of
from evengraph.study.plan import Plan
from evengraph.study.products import load_product
from outside import PLUGINS, read_text_table, score_by_degree, write_plugins

pytestmark = pytest.mark.xdist_group("outside")

STUDY = {
    "plugins": list(PLUGINS),
    "datasets": ["school"],
    "methods": ["projection", "theirs", "degree"],
    "variants": {"theirs": {"base": "external", "params": {"scores": "scores.csv"}}},
    "edge_split_from": {"file": "met.csv", "time": "day"},
    "seeds": [3],
    "tasks": ["link"],
    "permutations": 0,
    "download": False,
    "data_mirror": None,
}


def evengraph(folder, *arguments):
    command = [Path(sys.executable).with_name("evengraph"), *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, snakemake):
    folder = tmp_path_factory.mktemp("outside")
    write_plugins(folder)
    met = [(f"{u:03}", f"{v:03}", 7 * n % 78) for n, (u, v) in enumerate(karate_club_graph().edges)]
    pd.DataFrame(met, columns=["a", "b", "day"]).to_csv(folder / "met.csv", index=False)
    (folder / "study.yaml").write_text(json.dumps(STUDY))
    exported = evengraph(folder, "export", "--configfile", "study.yaml", "--pairs")
    assert exported.returncode == 0, exported.stderr
    score_by_degree(folder / exported.stdout.strip())
    done = snakemake(folder, STUDY, "results/metrics.parquet")
    assert done.returncode == 0, done.stdout
    return folder


def values(folder, metric):
    metrics = pd.read_parquet(folder / "results/metrics.parquet")
    return metrics[metrics["metric"] == metric].set_index("method")


def test_a_plugins_measure_of_a_plugins_method_on_a_plugins_dataset(folder, monkeypatch):
    monkeypatch.chdir(folder)
    inputs = Plan(STUDY).cells[0].job.inputs
    view, held_out, predictions = (
        load_product(inputs[name].path).value for name in ("view", "held_out", "predictions")
    )
    gender = json.loads(Path("school.json").read_text())
    scores = {True: [], False: []}
    pairs = view.graph.ids[held_out.evaluated["test"].pairs]
    for (u, v), score in zip(pairs, predictions.scores["test"], strict=True):
        scores[gender[u]["gender"] == gender[v]["gender"]].append(score)
    row = values(folder, "median_gap").loc["projection"]
    assert row["attribute"] == "gender"
    assert row["value"] == abs(np.median(scores[True]) - np.median(scores[False]))


def test_another_programs_scores_are_measured_like_our_own(folder):
    for metric in ("auc", "auc_hard", "ap_validation", "statistical_parity"):
        found = values(folder, metric)["value"]
        assert found["theirs"] == pytest.approx(found["degree"])
    assert "given pairs only" in values(folder, "acceptance_rate_parity")["note"]["theirs"]


def test_the_exported_edges_are_the_earliest(folder):
    met, edges = map(
        read_text_table, (folder / "met.csv", *folder.glob("exported/*/*/*/edges.csv"))
    )
    early = met[met["day"].astype(int) < round(0.7 * 78)]
    assert edges[["source", "target"]].to_numpy().tolist() == early[["a", "b"]].to_numpy().tolist()


def test_a_run_names_what_it_came_from(folder):
    runs = pd.read_parquet(folder / "results/runs.parquet").set_index("method")
    config, data, code, libraries = (
        json.loads(runs.loc["theirs", name]) for name in ("config", "data", "code", "libraries")
    )
    assert config["edge_split"] == [0.7, 0.1, 0.1, 0.1]
    scores = next(folder.glob("exported/school/link/seed-3-*/scores.csv")).relative_to(folder)
    assert len(data.pop("graph")) == 64
    assert data == {
        str(file): sha256_of(folder / file) for file in ("school.json", "met.csv", scores)
    }
    assert {"graph school", "embed external", "predict", "plugin_measure median_gap"} < set(code)
    assert libraries["python"] == platform.python_version()
    assert libraries["scikit-learn"] == version("scikit-learn")
    assert "torch" not in libraries
    for name in ("metrics", "groups", "runs"):
        marks = parquet.read_schema(folder / f"results/{name}.parquet").metadata
        assert marks[b"evengraph_format"] == b"1"


def test_a_rerun_starts_from_nothing_and_names_the_one_thing_that_changed(folder):
    stored = sorted(folder.glob("results/**/*"))
    (folder / "score_gap.py").write_text(PLUGINS["score_gap.py"].replace("return", "return 1 +"))
    for path in folder.glob("results/cache/embed/**/*.npz"):
        path.write_bytes(b"not to be read")
    done = evengraph(folder, "rerun", "--method", "projection")
    assert done.returncode == 3, done.stderr
    assert done.stdout.splitlines()[2:6] == [
        "- data: the same",
        "- code: plugin_measure median_gap",
        "- libraries: the same",
        "- config: the same",
    ]
    assert done.stdout.splitlines()[6].startswith("1 of ")
    assert "median_gap by gender" in done.stdout
    assert sorted(folder.glob("results/**/*")) == stored
