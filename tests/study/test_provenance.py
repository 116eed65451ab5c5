import json
import shutil
from importlib.metadata import packages_distributions

import pandas as pd
import pytest
import yaml

from evengraph import digests, storage
from evengraph.errors import InputError
from evengraph.locations import PROJECT, RESOURCES, SCRIPTS
from evengraph.report import parquet
from evengraph.study.outputs import Outputs
from evengraph.study.plan import Plan
from evengraph.study.products import Product, load_product
from evengraph.study.rerun import StoredCell, changed_sources, changed_values
from outside import PLUGINS, write_plugins

MINE = {"edges": "edges.csv", "nodes": "people.csv", "sensitive": ["gender"], "label": "hired"}
OWN = {
    "plugins": list(PLUGINS),
    "datasets": ["arcs", "school", "g6"],
    "methods": ["fairot+small+leace", "projection", "external"],
    "custom_datasets": {"mine": MINE},
    "dataset_variants": {"arcs": {"base": "mine", "params": {"directed": True}}},
    "variants": {"small": {"base": "node2vec", "params": {"dim": 8}}},
    "per_dataset": {"g6": {"edge_split": [0.4, 0.2, 0.2, 0.2], "top_k": 3, "sweep": True}},
    "protect": {"g6": "B"},
}
SHIPPED = sorted(PROJECT.glob("config/**/*.yaml"))


@pytest.fixture(autouse=True)
def in_a_users_folder(tmp_path, monkeypatch):
    shutil.copytree(RESOURCES / "example", tmp_path, dirs_exist_ok=True)
    write_plugins(tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("path", [None, *SHIPPED], ids=lambda path: path.name if path else "own")
def test_a_cells_stored_config_plans_the_same_jobs(path):
    config = yaml.safe_load(path.read_text()) if path else OWN
    cells = [cell for cell in Plan(config | {"data_mirror": None}).cells if cell.job]
    # One cell of each dataset and task, but of the study above also one of each method.
    chosen = {(cell.dataset, cell.task, path or cell.chain.name): cell for cell in cells}
    for cell in chosen.values():
        (again,) = Plan(json.loads(cell.config)).cells
        assert [job.path for job in again.last_jobs] == [job.path for job in cell.last_jobs]


def test_every_library_of_ours_has_its_version_in_the_keys():
    sources = [*map(str, SCRIPTS.glob("*.py")), "evengraph.cli", "evengraph.methods.repair.fairot"]
    imported = {n for _, own in digests._reached_from(sources).values() for n in own.libraries}
    providers = packages_distributions()
    named = {entry.split("==")[0] for entry in digests.library_versions(*sources)}
    expected = {providers[name][0].lower() for name in imported}
    assert {n.replace("_", "-") for n in named} == {n.replace("_", "-") for n in expected} | {
        "python"
    }
    assert {"pot", "scikit-learn"} < named


def test_files_of_a_newer_format_are_refused(monkeypatch):
    frame = pd.DataFrame({"value": [1.5]})
    for name, version in (("now", 1), ("later", 2)):
        with monkeypatch.context() as patch:
            for module in (storage, parquet):
                patch.setattr(module, "FORMAT_VERSION", version)
            storage.save(f"{name}.npz", Product(7, {}, 0))
            parquet.write_parquet(frame, f"{name}.parquet")
    assert load_product("now.npz").value == 7
    pd.testing.assert_frame_equal(parquet.read_parquet("now.parquet"), frame)
    for read, path in ((load_product, "later.npz"), (parquet.read_parquet, "later.parquet")):
        with pytest.raises(InputError, match=f"{path} has format version 2.*up to 1. Upgrade"):
            read(path)
    assert (
        f"format version is {storage.FORMAT_VERSION}" in (PROJECT / "docs/outputs.md").read_text()
    )


def stored(folder, values, **columns):
    cell = {"dataset": "g", "task": "link", "method": "m"}
    sources = {
        name: json.dumps(columns.get(name, {})) for name in ("data", "code", "libraries", "config")
    }
    runs = [cell | sources | {"seed": 0, "status": "ok"}]
    runs += [cell | {"seed": 1, "status": "failed", "reason": "It broke."}]
    metrics = [
        cell | {"seed": 0, "attribute": None, "metric": m, "value": v} for m, v in values.items()
    ]
    parquet.write_parquet(pd.DataFrame(runs), Outputs(folder).frame("runs"))
    frame = pd.DataFrame(metrics).astype({"attribute": "string"})
    parquet.write_parquet(frame, Outputs(folder).frame("metrics"))
    return StoredCell.find(folder, {"seed": 0})


def test_a_rerun_is_compared_value_by_value_and_source_by_source():
    before = {"same": 1.0, "null": None, "near": 0.5, "far": 0.5, "now null": 1.0, "gone": None}
    after = {"same": 1.0, "null": None, "near": 0.5001, "far": 0.7, "now null": None, "new": 1.0}
    old = stored("a", before, data={"e.csv": "1", "graph": "1"}, libraries={"torch": "2.6"})
    new = stored("b", after, data={"e.csv": "2", "graph": "1"}, libraries={"torch": "2.7"})
    names = [[line.split(":")[0] for line in changed_values(old, new, t)] for t in (0, 0.001)]
    assert names == [["far", "near", "now null", "gone"], ["far", "now null", "gone"]]
    assert not list(changed_values(old, old, 0))
    expected = {"data": ["e.csv"], "code": [], "libraries": ["torch (2.6 → 2.7)"], "config": []}
    assert changed_sources(old, new) == expected


@pytest.mark.parametrize(
    ("folder", "wanted", "message"),
    [
        ("a", {"seed": None}, "Choose a `seed` from: 0, 1"),
        ("a", {"seed": "1"}, "it is failed. It broke."),
        ("a", {"task": "links"}, "Did you mean 'link'"),
        ("b", {}, "There is no b/runs.parquet"),
    ],
)
def test_a_cell_that_cannot_be_rerun_is_explained(folder, wanted, message):
    stored("a", {"auc": 1.0})
    with pytest.raises(InputError, match=message):
        StoredCell.find(folder, wanted)
