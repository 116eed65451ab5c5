"""`evengraph check` passes the manual's plug-ins, and catches each kind of fault in them."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

from evengraph.cli import app
from evengraph.contract.methods import method_checks
from evengraph.contract.verdicts import check_plugin, verdicts
from evengraph.methods.registry import all_methods
from evengraph.study.chains import Step
from outside import PLUGINS, edit

RESULT = "Fitted(view.graph.adjacency @ noise)"
CROOKED = """from evengraph.methods.fitted import Bilinear
class Crooked(Bilinear):
    def score_block(self, sources, targets):
        return 1 + super().score_block(sources, targets)
class Params"""


@pytest.mark.parametrize("file", PLUGINS)
def test_the_manuals_plugins_are_short_and_pass(file):
    assert len(PLUGINS[file].splitlines()) < 30
    done = CliRunner().invoke(app, ["check", file])
    assert done.exit_code == 0
    assert done.output.endswith(" ok, 0 doubt, 0 failed\n"), done.output
    assert done.output.count("\n") > 2


@pytest.mark.parametrize(
    ("edits", "rule", "status", "detail"),
    [
        (
            {
                'seed, "projection"': "next(COUNT), ''",
                "class Params": "import itertools\nCOUNT = itertools.count()\nclass Params",
            },
            "same seed",
            "failed",
            "Two runs differ",
        ),
        (
            {"@ noise)": "@ noise / view.graph.degrees[:, None])"},
            "runs on a tiny",
            "failed",
            "projection.py, line 13: projection gave values that are not finite",
        ),
        (
            {RESULT: "noise"},
            "runs on a tiny",
            "failed",
            "line 13: projection must return Fitted, not ndarray",
        ),
        ({"@ noise)": "@ noise.T)"}, "runs in further", "failed", "line 15: ValueError"),
        ({RESULT: "Fitted(0 * noise)"}, "runs on every", "doubt", "all the same"),
        ({RESULT: "Fitted(noise)"}, "rows belong", "doubt", "Is row i that of node i?"),
        ({RESULT: "Fitted(noise)"}, "any repair", "doubt", "no difference"),
        (
            {
                RESULT: "Fitted(scorer=Crooked(left=noise, right=noise, logits=False))",
                "class Params": CROOKED,
            },
            "a block",
            "failed",
            "disagree",
        ),
        ({"    dim:": "    idle: bool = True\n    dim:"}, "every choice", "doubt", "idle=False"),
        (
            {"    dim:": "    idle: float = 1\n    dim:", "fit=fit": "fit=fit, strength='idle'"},
            "its strength",
            "doubt",
            "0 changes nothing",
        ),
        ({"fit=fit": "fit=fit, strength='lambda'"}, "declaration", "failed", "names no parameter"),
        (
            {"fit=fit": "fit=fit, declines=lambda *_: 'no'"},
            "declaration",
            "failed",
            "nothing could be checked",
        ),
    ],
)
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_faulty_method_is_caught(edits, rule, status, detail):
    edit("projection.py", edits)
    method = all_methods(["projection.py"])["projection"].value
    checks = method_checks(Step(method, "projection.py", method.params()))
    (verdict,) = verdicts("", [check for check in checks if check.rule.startswith(rule)][:2])
    assert verdict.status == status
    assert detail in verdict.detail


@pytest.mark.parametrize(
    ("file", "edits", "detail"),
    [
        (
            "school.py",
            {
                "list(pupils), edges": "list(pupils), edges[: next(STEP)]",
                "def load": "STEP = iter(range(50, 99))\ndef load",
            },
            "Two loads differ",
        ),
        (
            "school.py",
            {'"gender": gender}': '"gender": gender.codes}'},
            "line 9: The graph of school has a ndarray as",
        ),
        ("score_gap.py", {"return abs(": "return np.nan * abs("}, "line 7: ArithmeticError"),
        ("score_gap.py", {"if not (len": "if True or (len"}, "undefined in every sample cell"),
        ("score_gap.py", {'id="median_gap"': 'id="auc_hard"'}, "A built-in measure has its id"),
    ],
)
def test_a_faulty_dataset_or_measure_is_caught(file, edits, detail):
    edit(file, edits)
    assert any(v.status == "failed" and detail in v.detail for v in check_plugin(file))


def test_a_failure_and_a_broken_file_have_their_own_exit_statuses():
    edit("school.py", {"return Graph": "Graph"})
    Path("broken.py").write_text("\ndef f(:\n")
    failed, broken = (CliRunner().invoke(app, ["check", f]) for f in ("school.py", "broken.py"))
    assert (failed.exit_code, broken.exit_code) == (3, 2)
    assert "school.py, line 9: `load` must return a Graph" in failed.output
    assert "broken.py, line 2: SyntaxError" in broken.output
