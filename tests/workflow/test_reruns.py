"""Change a finished study in each way, and ask the real Snakemake what it would run."""

import re
import shutil
from contextlib import ExitStack, contextmanager

import pytest

from evengraph.locations import PROJECT, RESOURCES
from studies import assert_same_numbers, numbers, run

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("reruns")]
STUDY = {
    "datasets": ["karate", "mine"],
    "methods": ["degree", "small"],
    "per_dataset": {"karate": {"methods": ["degree", "small", "varied", "constant"]}},
    "seeds": [0],
    "tasks": ["link"],
    "permutations": 0,
    "custom_datasets": {
        "mine": {"edges": "edges.csv", "nodes": "people.csv", "sensitive": "gender"}
    },
    "variants": {
        "small": {"base": "svd", "params": {"dim": 4}},
        "varied": {"base": "random", "params": {"dim": 4}},
    },
}
METHODS = {"karate": ["degree", "svd", "random", "constant"], "mine": ["degree", "svd"]}
SOURCE = "project/workflow/evengraph"


def cells(datasets, *methods, seed=0, rules=("embed", "predict", "measure", "diagnose")):
    """Only the first seed is drawn on the page."""
    return {
        f"{rule}/{dataset}/link/seed-{seed}/{method}"
        for dataset in datasets
        for method in methods or METHODS[dataset]
        for rule in rules
        if seed == 0 or rule != "diagnose"
    }


def split(dataset, seed=0):
    files = {"split": "view", "hold_out": "parts"} | ({} if seed else {"draw_graph": "view"})
    return {f"{rule}/{dataset}/link/seed-{seed}/{name}" for rule, name in files.items()}


def dataset(name, *methods):
    return {f"graph/{name}", "report/datasets_table"} | split(name) | cells([name], *methods)


PLOTS = {"report/summarise-karate", "report/summarise-mine", "report/compare", "report/page"}
REPORT = PLOTS | {"report/collect"}
KARATE = STUDY["per_dataset"]["karate"]["methods"]
# Each has the config's new keys or an edit that changes the numbers, and the jobs that it causes.
CHANGES = {
    "a seed": (
        {"seeds": [0, 1]},
        split("karate", 1) | split("mine", 1) | cells(METHODS, seed=1) | REPORT,
    ),
    "a method": ({"methods": ["degree", "small", "hope"]}, cells(["mine"], "hope") | REPORT),
    "a dataset": (
        {"datasets": ["karate", "mine", "g1"]},
        dataset("g1", "degree", "svd") | REPORT | {"report/summarise-g1"},
    ),
    "a parameter": (
        {"variants": STUDY["variants"] | {"varied": {"base": "random", "params": {"dim": 5}}}},
        cells(["karate"], "random") | REPORT,
    ),
    "a removed method": ({"per_dataset": {"karate": {"methods": KARATE[:-1]}}}, REPORT),
    "a user's file": (("study/people.csv", ",female,", ",woman,"), dataset("mine") | REPORT),
    "a method's source": (
        (f"{SOURCE}/methods/controls/degree.py", "left=outgoing", "left=outgoing**2"),
        cells(METHODS, "degree") | REPORT,
    ),
    "a shared part": (
        (f"{SOURCE}/methods/parts/spectra.py", "-np.abs(values)", "np.abs(values)"),
        cells(METHODS, "svd") | REPORT,
    ),
    "a measure": (
        (f"{SOURCE}/metrics/ranking.py", "np.log2(lengths + 1)", "lengths"),
        cells(METHODS, rules=["measure"]) | REPORT,
    ),
    "a plot": ((f"{SOURCE}/report/tradeoff.py", "\ndef ", "\nEDITED = True\ndef "), PLOTS),
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A copy of the project, and a study that it has finished."""
    root = tmp_path_factory.mktemp("reruns")
    for name in ("workflow", "resources", "profiles", "envs"):
        shutil.copytree(PROJECT / name, root / "project" / name)
    shutil.copy(PROJECT / "Snakefile", root / "project")
    shutil.copytree(RESOURCES / "example", root / "study")
    snakemake(root, STUDY)
    return root


def snakemake(root, config, *options, folder="study"):
    project = root / "project"
    environment = {"PYTHONPATH": str(project / "workflow")}
    done = run(root / folder, config, *options, project=project, environment=environment)
    assert done.returncode == 0, done.stdout
    return done


def planned(root, config):
    listed = snakemake(root, config, "--dry-run", "--quiet", "host").stdout
    return set(re.findall(r"^ +log: logs/(.+?)(?:\.[0-9a-f]{16})?\.log$", listed, re.MULTILINE))


@contextmanager
def made(root, change):
    """Give the config's new keys, or edit the file for a while."""
    if isinstance(change, dict):
        yield change
        return
    name, old, new = change
    text = (root / name).read_text()
    assert old in text
    (root / name).write_text(text.replace(old, new))
    try:
        yield {}
    finally:
        (root / name).write_text(text)


@pytest.mark.parametrize("kind", CHANGES)
def test_a_change_plans_exactly_what_it_should(root, kind):
    change, expected = CHANGES[kind]
    with made(root, change) as keys:
        assert planned(root, STUDY | keys) == expected


def test_touching_every_file_of_the_project_plans_nothing(root):
    for path in [*root.glob("project/**/*"), *root.glob("study/*.csv")]:
        path.touch()
    assert planned(root, STUDY) == set()


def test_after_all_changes_the_results_are_those_of_a_run_from_nothing(root):
    study, fresh, config = root / "study", root / "fresh", dict(STUDY)
    with ExitStack() as stack:
        for change, _ in CHANGES.values():
            config |= stack.enter_context(made(root, change))
        shutil.copytree(study, fresh, ignore=shutil.ignore_patterns("results", ".snakemake"))
        shutil.copytree(study, root / "changed")
        for folder in ("changed", "fresh"):
            snakemake(root, config, folder=folder)
    assert_same_numbers(numbers(root / "changed"), numbers(fresh))
    assert exhibits(root / "changed") == exhibits(fresh)


def exhibits(folder):
    paths = [*folder.glob("results/tables/*"), *folder.glob("results/figures/*")]
    return {path.name: path.read_bytes() for path in paths}
