import pandas as pd

PLUGIN = """
from dataclasses import dataclass
from pathlib import Path

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Bilinear, Fitted
from evengraph.settings import Settings


@dataclass(frozen=True, eq=False, kw_only=True)
class Own(Bilinear):
    pass


def fit(view, params, seed):
    if Path("broken").exists():
        raise ValueError("the flaky method broke")
    if Path("edit").exists():
        Path(__file__).write_text(Path(__file__).read_text() + "#")
    rows = view.graph.links.toarray()
    return Fitted(scorer=Own(left=rows, right=rows, logits=False))


FLAKY = Method(
    id="flaky", title="F", kind="plain", citation="", params=Settings, fit=fit, supports=Supports()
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
    assert cause == "The plug-in flaky.py, line 17: ValueError: the flaky method broke"
    assert "Traceback" in (tmp_path / log).read_text()
    assert set(pd.read_parquet(partial / "metrics.parquet")["method"]) == {"degree"}
    assert "the flaky method broke" in (partial / "report/index.html").read_text()

    (tmp_path / "broken").unlink()
    retried = snakemake(tmp_path, STUDY)
    assert retried.returncode == 0, retried.stdout
    assert retried.log.count("Rule: embed") == 1
    assert not partial.exists()
    assert "Nothing to be done" in snakemake(tmp_path, STUDY).stdout


def test_no_result_is_kept_if_the_code_changes_under_a_job(tmp_path, snakemake):
    (tmp_path / "flaky.py").write_text(PLUGIN)
    (tmp_path / "edit").touch()
    assert "The code changed" in snakemake(tmp_path, STUDY | {"methods": ["flaky"]}).stdout
    assert not list(tmp_path.glob("results/cache/embed/**/*.npz"))
