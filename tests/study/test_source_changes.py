"""Edit a copy of the project, and see which stages would run again."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from evengraph.locations import PROJECT

PLAN = """
import json
from evengraph.study.plan import Plan
from evengraph.study.reports import Reports
methods = ["fairwalk", "fairot+degree"]
plan = Plan({"datasets": "g1", "methods": methods, "seeds": 0, "tasks": "link"})
names = {j.path: f"{j.stage} {j.label.split('/')[-1]}" for m in plan.measures for j in m.lineage}
print(json.dumps(names | {Reports(plan).spec("summarise"): "plot"}))
"""
EVALUATION = {
    f"{stage} {name}" for stage in ("predict", "measure") for name in ("fairwalk", "fairot+degree")
}


def planned(project):
    environment = os.environ | {"PYTHONPATH": str(project / "workflow")}
    return json.loads(subprocess.check_output([sys.executable, "-c", PLAN], env=environment))


@pytest.fixture(scope="module")
def before():
    return planned(PROJECT)


@pytest.mark.parametrize(
    ("edited", "rerun"),
    [
        ("methods/walks/crosswalk.py", set()),
        ("datasets/builtin/karate.py", set()),
        ("report/tradeoff.py", {"plot"}),
        ("methods/parts/encoders.py", set()),
        ("metrics/ranking.py", {"measure fairwalk", "measure fairot+degree"}),
        ("classifier.py", EVALUATION),
        # Imported inside a function of a shared part.
        (
            "methods/parts/walk_kernel.py",
            {"embed fairwalk", "predict fairwalk", "measure fairwalk"},
        ),
        (
            "methods/parts/transport.py",
            {"repair fairot", *(f"{s} fairot+degree" for s in ("embed", "predict", "measure"))},
        ),
    ],
)
def test_an_edit_reruns_what_depends_on_it(tmp_path, before, edited, rerun):
    for folder in ("workflow", "resources"):
        shutil.copytree(
            PROJECT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    with (tmp_path / "workflow" / "evengraph" / edited).open("a") as file:
        file.write("EDITED = True\n")
    assert {name for key, name in planned(tmp_path).items() if key not in before} == rerun
