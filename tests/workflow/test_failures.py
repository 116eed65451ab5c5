import pandas as pd

PLUGIN = """
from pathlib import Path

from evengraph.methods.controls.random import Params, fit
from evengraph.methods.declaration import Method, Supports


def flaky(view, params, seed):
    if Path("broken").exists():
        raise ValueError("the flaky method broke")
    return fit(view, params, seed)


FLAKY = Method(
    id="flaky", title="F", kind="plain", citation="", params=Params, fit=flaky, supports=Supports()
)
"""
STUDY = {
    "datasets": ["karate"],
    "methods": ["flaky", "degree"],
    "seeds": [0],
    "tasks": ["link"],
    "plugins": ["flaky.py"],
    "permutations": 0,
}


def test_a_failed_cell_stops_no_other_and_is_retried(tmp_path, snakemake):
    (tmp_path / "flaky.py").write_text(PLUGIN)
    (tmp_path / "broken").touch()
    failed = snakemake(tmp_path, STUDY)
    assert failed.returncode != 0
    assert "1 of 2 cells failed" in failed.stdout
    assert not (tmp_path / "results/metrics.parquet").exists()
    partial = tmp_path / "results/partial"
    runs = pd.read_parquet(partial / "runs.parquet")
    assert list(runs["status"]) == ["failed", "ok"]
    cause, log = runs["reason"][0].removesuffix(")").split(" (log: ")
    assert cause == "ValueError: the flaky method broke"
    assert "Traceback" in (tmp_path / log).read_text()
    assert set(pd.read_parquet(partial / "metrics.parquet")["method"]) == {"degree"}
    assert "the flaky method broke" in (partial / "report/index.html").read_text()

    (tmp_path / "broken").unlink()
    retried = snakemake(tmp_path, STUDY)
    assert retried.returncode == 0, retried.stdout
    assert retried.stdout.count("Rule: embed") == 1
    assert not partial.exists()
    assert "Nothing to be done" in snakemake(tmp_path, STUDY).stdout
