"""What a plug-in's edit reruns, and how its mistakes are reported."""

import sys
from collections import Counter
from pathlib import Path

import pytest

from evengraph import digests
from evengraph.errors import InputError
from evengraph.report.summary import results_table
from evengraph.study.plan import Plan
from evengraph.study.reports import Reports
from long_tables import contest_of, scores
from outside import PLUGINS, edit

STUDY = {
    "plugins": list(PLUGINS),
    "datasets": ["school", "karate"],
    "methods": ["projection", "degree"],
    "seeds": [0],
    "tasks": ["link"],
}
NOTE = {"\n\n\n": "\n# A note.\n\n"}
AFTER_FITTING = ("embed", "predict", "measure", "plugin_measure")


def jobs(**changes):
    cells = Plan(STUDY | changes).cells
    return {job.path: job for cell in cells for last in cell.last_jobs for job in last.lineage}


def new_stages(before, **changes):
    return Counter(job.stage for path, job in jobs(**changes).items() if path not in before)


@pytest.mark.parametrize(
    ("file", "edits", "rerun"),
    [
        ("projection.py", NOTE, dict.fromkeys(AFTER_FITTING, 2)),
        ("score_gap.py", NOTE, {"plugin_measure": 4}),
        *(
            (file, edits, {"graph": 1, "split": 1, "hold_out": 1} | dict.fromkeys(AFTER_FITTING, 2))
            for file, edits in [("school.py", NOTE), ("school.json", {'"001", ': ""})]
        ),
    ],
)
def test_an_edit_reruns_the_plugins_own_jobs(file, edits, rerun):
    before = jobs()
    edit(file, edits)
    assert new_stages(before) == rerun


def test_a_further_measure_adds_its_own_jobs_and_only_in_its_tasks():
    before = jobs(tasks=["link", "cluster"])
    Path("other.py").write_text(PLUGINS["score_gap.py"].replace("median_gap", "other"))
    study = {"plugins": [*PLUGINS, "other.py"], "tasks": ["link", "cluster"]}
    assert new_stages(before, **study) == {"plugin_measure": 4}


def test_a_neighbour_counts_as_part_of_the_plugin():
    Path("gap_parts.py").write_text("SCALE = 1\n")
    edit("score_gap.py", {"import numpy": "import gap_parts\nimport numpy"})
    before = jobs()
    edit("gap_parts.py", {"1": "2"})
    assert new_stages(before) == {"plugin_measure": 4}


def test_an_installed_package_needs_no_key_and_its_modules_count(tmp_path):
    for folder in ("site/lab", "site/lab-1.0.dist-info"):
        Path(folder).mkdir(parents=True)
    files = {
        "lab/__init__.py": "",
        "lab/parts.py": "SCALE = 1\n",
        "lab/unused.py": "SCALE = 1\n",
        "lab/method.py": "from . import parts\n" + PLUGINS["projection.py"],
        "lab-1.0.dist-info/METADATA": "Name: lab\nVersion: 1.0\n",
        "lab-1.0.dist-info/entry_points.txt": "[evengraph.plugins]\nmine = lab.method\n",
    }
    for name, text in files.items():
        Path("site", name).write_text(text)
    sys.path.append(str(tmp_path / "site"))
    study = {"plugins": [], "datasets": ["karate"]}
    before = jobs(**study)
    assert {job.settings.get("plugin") for job in before.values()} == {None, "lab.method"}
    edit("site/lab/unused.py", {"1": "2"})
    assert not new_stages(before, **study)
    edit("site/lab/parts.py", {"1": "2"})
    assert new_stages(before, **study) == dict.fromkeys(AFTER_FITTING[:3], 1)
    Path("site/lab-1.0.dist-info/entry_points.txt").write_text("[evengraph.plugins]\na = gone\n")
    with pytest.raises(InputError, match="gone can't be loaded: No module named 'gone'"):
        jobs(**study)


@pytest.mark.parametrize(
    ("library", "trained"), [("torch", {"gae"}), ("numpy", {"gae", "degree"}), ("typer", set())]
)
def test_another_version_of_a_library_reruns_the_jobs_that_import_it(library, trained, monkeypatch):
    study, real = {"datasets": ["karate"], "methods": ["gae", "degree"]}, digests._versions
    before = jobs(**study)
    with monkeypatch.context() as patch:
        patch.setattr(digests, "_versions", lambda n: [f"{n}==0"] if n == library else real(n))
        digests.digest_on_disk()
        new = [job for path, job in jobs(**study).items() if path not in before]
    digests.digest_on_disk()
    assert {job.settings["id"] for job in new if job.stage == "embed"} == trained


@pytest.mark.parametrize(
    ("file", "edits", "message"),
    [
        ("projection.py", {"def fit(": "def fit(("}, "projection.py, line 13: SyntaxError"),
        ("projection.py", {"from pydantic": "from pydantik"}, "line 1: ModuleNotFoundError"),
        ("projection.py", {"\n\n\n": "\nraise SystemExit(2)\n"}, "line 7: SystemExit"),
        ("projection.py", {"    title=": "    name="}, "line 18: TypeError"),
        ("projection.py", {"fit=fit": "fit=fit, declines=lambda *_: 1 / 0"}, "line 24: Zero"),
        ("projection.py", {'id="projection"': 'id="svd"'}, "taken by evengraph.methods."),
        ("projection.py", {'id="projection"': 'id="external"'}, "'external', which is taken"),
        ("projection.py", {'id="projection"': 'id="../a+b"'}, "can't be an id"),
        ("projection.py", {'"plain"': '"plane"'}, "Did you mean 'plain'?"),
        ("projection.py", {"Field(32, ": "Field("}, "'dim' needs a default"),
        ("projection.py", {"params=Params": "params=dict"}, "subclass of evengraph.settings"),
        ("projection.py", {"Supports(": "Supports(tasks=('links',), "}, "Did you mean 'link'?"),
        ("projection.py", {"PROJECTION = ": ""}, "declares no Method, Dataset or Measure"),
        ("school.py", {'id="school"': 'id="karate"'}, "'karate', which is taken"),
        ("school.py", {'("school.json",)': '("s.json",)'}, "reads s.json for school, but"),
        ("school.py", {'["friends"]': '["foes"]'}, "school.py, line 12: KeyError: 'foes'"),
        ("school.py", {"(pupils), edges": "(pupils), []"}, "line 9: The graph of school has no"),
        ("score_gap.py", {'"lower"': '"less"'}, "Unknown value of `better`"),
        ("score_gap.py", {'("link",)': '("link")'}, "`tasks` must be a tuple"),
    ],
)
def test_a_mistake_is_named_with_its_file_before_any_job(file, edits, message):
    edit(file, edits)
    with pytest.raises(InputError) as caught:
        Plan(STUDY)
    assert file in str(caught.value)
    assert message in str(caught.value)


def test_a_plugins_measure_is_in_the_results_table():
    measures = Reports(Plan(STUDY)).summaries["school"]["plugin_measures"]
    methods = {"m": scores([0.9], [0.1], median_gap=[0.25])}
    table = results_table(contest_of(methods, plugin_measures=measures))
    assert (table.header[-1], table.rows[0][-1]) == ("median_gap ↓", "0.250")
    assert "median_gap: Gap between the median scores" in table.footnotes[0]


@pytest.mark.parametrize("edited", ["models/net.py", "parts/__init__.py", "helper.py"])
def test_every_file_that_a_plugin_runs_is_part_of_it(edited):
    files = {
        "mine.py": "from models.net import WIDTH\nfrom parts.first import RATE",
        "models/net.py": "WIDTH = 1",
        "parts/__init__.py": "",
        "parts/first.py": "from helper import RATE",
        "helper.py": "RATE = 1",
    }
    for name, code in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(code)
    before = digests.digest_on_disk("mine.py")
    Path(edited).write_text("WIDTH = RATE = 2")
    assert digests.digest_on_disk("mine.py") != before


@pytest.mark.parametrize(("name", "taken"), [("predict", "scripts"), ("utils", "other")])
def test_a_neighbour_that_a_job_would_take_from_elsewhere_is_refused(name, taken):
    Path("other").mkdir()
    Path("score_gap.py").rename("other/score_gap.py")
    for file in (f"{name}.py", "other/utils.py"):
        Path(file).touch()
    edit("projection.py", {"\n\n\n": f"\nimport {name}\n\n"})
    with pytest.raises(InputError, match=f"imports '{name}' .*{taken}/{name}.py has the same name"):
        Plan(STUDY | {"plugins": ["other/score_gap.py", "projection.py", "school.py"]})
