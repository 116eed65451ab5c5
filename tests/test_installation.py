"""Install as users do, into a clean environment outside the checkout, and use every command."""

import os
import subprocess
import sys

import pandas as pd
import pytest

from evengraph.locations import PROJECT

pytestmark = pytest.mark.slow
STUDY = """
datasets: [mine]
methods: [fairwalk, degree]
seeds: [0]
tasks: [link]
tables: [1]
permutations: 0
custom_datasets:
  mine: {edges: resources/example/edges.csv, nodes: resources/example/people.csv, sensitive: gender}
"""
GRAPH = ["--edges", "resources/example/edges.csv", "--nodes", "resources/example/people.csv"]


def call(*command, cwd=None):
    environment = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "EVENGRAPH_DATA")}
    ended = subprocess.run(command, cwd=cwd, env=environment, text=True, capture_output=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def wheel(folder):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, PROJECT)
    return next(folder.glob("evengraph-*.whl"))


def repository(folder):
    """This installs the last commit, without any changes made since."""
    return f"git+{PROJECT.as_uri()}"


@pytest.mark.parametrize("origin", [wheel, repository])
def test_an_installed_package_runs_a_study_and_an_audit(tmp_path, origin):
    programs, study = tmp_path / "my env" / "bin", tmp_path / "my study"
    call(sys.executable, "-m", "venv", programs.parent)
    pinned = ["--constraint", PROJECT / "envs/constraints.txt"]
    call(programs / "python", "-m", "pip", "install", "--no-compile", *pinned, origin(tmp_path))
    evengraph = programs / "evengraph"

    call(evengraph, "init", study)
    assert (study / "config/survey.yaml").exists()
    assert (study / "profiles/slurm/config.yaml").exists()
    (study / "config/config.yaml").write_text(STUDY)
    assert "Kept your config/config.yaml" in call(evengraph, "init", cwd=study)
    assert "fairwalk" in call(evengraph, "list", cwd=study)

    call(evengraph, "run", "--cores", "1", cwd=study)
    assert list(pd.read_parquet(study / "results/runs.parquet")["status"]) == ["ok", "ok"]
    assert "fairwalk" in (study / "results/report/index.html").read_text()

    call(evengraph, "embed", *GRAPH, "--method", "svd", "--out", "vectors.csv", cwd=study)
    audited = ["--sensitive", "gender", "--embedding", "vectors.csv", "--out", "audit"]
    call(evengraph, "audit", *GRAPH, *audited, cwd=study)
    assert "representation_bias" in set(pd.read_parquet(study / "audit/metrics.parquet")["metric"])
    assert (study / "audit/index.html").exists()
