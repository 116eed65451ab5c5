"""Use the workflow from another one, in a folder with a space, and ask for Snakemake's report."""

import subprocess
import sys
from zipfile import ZipFile

import pytest

from evengraph.locations import PROJECT
from studies import numbers

pytestmark = pytest.mark.slow
SNAKEFILE = """
module fairness:
    snakefile: {snakefile!r}
    config: {{"datasets": "karate", "methods": "degree", "seeds": 0, "permutations": 0}}

use rule * from fairness as fair_*

rule mine:
    default_target: True
    input: rules.fair_all.input
    output: touch("mine.txt")
"""


def test_another_workflow_can_rename_the_rules_and_report_their_outputs(tmp_path):
    folder = tmp_path / "my project"
    folder.mkdir()
    (folder / "Snakefile").write_text(SNAKEFILE.format(snakefile=str(PROJECT / "Snakefile")))
    for options in (["--cores", "1"], ["--report", "report.zip"]):
        subprocess.run([sys.executable, "-m", "snakemake", *options], cwd=folder, check=True)
    assert (folder / "mine.txt").exists()
    assert set(numbers(folder)["method"]) == {"degree"}
    reported = {name.rsplit("/", 1)[-1] for name in ZipFile(folder / "report.zip").namelist()}
    assert {"report.html", "metrics.csv", "results-karate.md", "tradeoff-karate.png"} <= reported
