import runpy
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from evengraph.locations import PROJECT
from evengraph.methods.registry import all_methods
from evengraph.study.config import Study
from evengraph.study.plan import Plan
from evengraph.study.reports import Reports
from samples import METHODS, builtin, run_cell

EVENGRAPH = Path(sys.executable).with_name("evengraph")


@pytest.mark.parametrize(
    "path", sorted(PROJECT.glob("config/**/*.yaml")), ids=lambda path: path.name
)
def test_every_shipped_config_can_be_planned(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Reports(Plan(yaml.safe_load(path.read_text()))).exhibits


def test_every_key_is_documented():
    manual = (PROJECT / "config" / "README.md").read_text()
    assert [key for key in Study.model_fields if f"`{key}`" not in manual] == []


def test_the_quick_study_applies_only_without_a_config_file(tmp_path):
    def planned(*options):
        command = [EVENGRAPH, "run", "--dry-run", *options]
        return subprocess.check_output(command, cwd=tmp_path, text=True, stderr=subprocess.STDOUT)

    (tmp_path / "mine.yaml").write_text("datasets: [g2]\nmethods: [degree]\n")
    assert "figure7" in planned()
    assert "figure7" not in planned("--configfile", "mine.yaml")


def test_list_names_methods_and_datasets():
    listed = subprocess.check_output([EVENGRAPH, "list"], text=True)
    assert all(name in listed for name in ("fairot", "adamic-adar", "movielens-100k"))


def test_the_documented_plugin_learns_a_block_model(tmp_path, monkeypatch):
    code = (PROJECT / "docs" / "extending.md").read_text().split("```python\n")[1].split("```")[0]
    (tmp_path / "projection.py").write_text(code)
    method = all_methods([str(tmp_path / "projection.py")])["projection"].value
    monkeypatch.setitem(METHODS, "projection", method)
    assert run_cell(builtin("g1"), "projection", dim=64)[0]["A", "representation_bias"] > 0.7


def test_the_methods_page_is_complete_and_current():
    script = runpy.run_path(str(PROJECT / "docs" / "update_methods.py"))
    page = script["PAGE"].read_text(encoding="utf-8")
    assert sorted(script["BLOCK"].findall(page)) == sorted(all_methods())
    assert script["updated"](page) == page, "run docs/update_methods.py"
