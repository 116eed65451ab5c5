import shutil
from collections import Counter

import pytest

from evengraph.errors import InputError
from evengraph.locations import RESOURCES
from evengraph.study.downloads import file_version, obtain
from evengraph.study.plan import Plan

MINE = {"edges": "edges.csv", "nodes": "people.csv", "sensitive": ["gender"], "label": "hired"}
BASE = {
    "datasets": ["g6"],
    "methods": ["node2vec", "fairot+node2vec", "fairot+deepwalk"],
    "seeds": [0],
    "tasks": ["link"],
    "data_mirror": None,
    "download": False,
}


@pytest.fixture(autouse=True)
def in_a_users_folder(tmp_path, monkeypatch):
    shutil.copytree(RESOURCES / "example", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def jobs(**changes):
    return {job.path: job.stage for end in Plan(BASE | changes).measures for job in end.lineage}


def reasons(**changes):
    plan = Plan(BASE | changes)
    return {
        (cell.dataset, cell.task, cell.chain.name): cell.reason
        for cell in plan.cells
        if not cell.job
    }


def cells(n):
    return {"embed": n, "predict": n, "measure": n}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"dataset": ["g1"]}, "Unknown key 'dataset'. Did you mean 'datasets'?"),
        ({"datasets": ["polblog"]}, "Did you mean 'polblogs'?"),
        ({"methods": ["fairot+node2vex"]}, "Unknown method 'node2vex'. Did you mean 'node2vec'?"),
        ({"methods": ["fairot"]}, "Add an embedder"),
        ({"methods": ["node2vec+fairot"]}, "[repair+]embedder[+post]"),
        ({"methods": ["inform-result"]}, "as in node2vec+inform-result"),
        ({"methods": ["maxent+inform-result"]}, "gives no embedding"),
        ({"methods": "degree,random"}, "[degree,random]"),
        ({"methods": [{"node2vec": {"dim": 8}}]}, "under `variants`"),
        ({"seeds": "0-4"}, "List whole numbers"),
        ({"seeds": [True]}, "not a seed"),
        ({"edge_split": [0.8, 0.1, 0.1]}, "embedder, classifier, validation, test"),
        ({"datasets": ["polblogs"], "data_mirror": "nowhere", "download": True}, "not a folder"),
        ({"tasks": ["triple"]}, "not a knowledge graph"),
        ({"methods": []}, "No methods are listed"),
        ({"tasks": ["links"]}, "Did you mean 'link'?"),
        ({"seeds": [-1]}, "seeds.0"),
        ({"seeds": list(range(40_000))}, "120,000 cells"),
        ({"tables": [9]}, "Unknown table '9'"),
        ({"name": "../up"}, "can't be an id"),
        ({"name": "cache"}, "name can't be"),
        ({"edge_split": [0.8, 0.1, 0.1, 0.1]}, "sums to 1.1"),
        ({"protect": "C"}, "Unknown attribute 'C'"),
        ({"protect": {"g7": "A"}}, "Unknown dataset 'g7'"),
        ({"variants": {"v": {"base": "node2vec", "params": {"dims": 8}}}}, "Did you mean 'dim'?"),
        ({"variants": {"v": {"base": "node2vec", "params": {"dim": 0}}}}, "variants.v, dim"),
        ({"variants": {"v": {"base": "node2vec", "params": {"dim": True}}}}, "Expected a number"),
        ({"variants": {"v": {"base": "v"}}}, "its own base"),
        ({"variants": {"node2vec": {"base": "deepwalk"}}}, "is a method already"),
        ({"dataset_variants": {"g1": {"base": "g2"}}}, "taken already"),
        ({"per_dataset": {"g7": {"seeds": 1}}}, "per_dataset: Unknown dataset 'g7'"),
        ({"per_dataset": {"g6": {"seed": 1}}}, "Did you mean 'seeds'?"),
        ({"per_dataset": {"g6": {"clusters": 3}}}, "option of the cluster task, which is not run"),
        ({"hidden_share": 0.5, "classifier_sampler": "matched"}, "would show the classifier"),
        ({"plugins": ["absent.py"]}, "no Python file absent.py"),
        ({"datasets": ["polblogs"]}, "polblogs/polblogs.gml is not in a local data mirror"),
        ({"datasets": ["karate"], "tasks": ["node"]}, "karate, node: the dataset has no labels"),
        ({"datasets": ["m"], "custom_datasets": {"m": MINE | {"edges": "no.csv"}}}, "no.csv"),
        ({"datasets": ["m"], "custom_datasets": {"m": MINE | {"label": "hire"}}}, "'hired'"),
    ],
)
def test_a_mistake_is_named_before_any_job(changes, message):
    with pytest.raises(InputError) as caught:
        Plan(BASE | changes)
    assert message in str(caught.value)


def test_a_wrong_file_in_the_mirror_is_refused(tmp_path):
    (tmp_path / "polblogs").mkdir()
    (tmp_path / "polblogs" / "polblogs.gml").write_text("graph [ ]")
    with pytest.raises(InputError, match="Wrong checksum"):
        Plan(BASE | {"datasets": ["polblogs"], "data_mirror": str(tmp_path)})


def test_a_broken_plugin_is_named_with_its_line(tmp_path):
    (tmp_path / "mine.py").write_text("x = 1\nx / 0\n")
    with pytest.raises(InputError, match=r"mine\.py, line 2: ZeroDivisionError"):
        Plan(BASE | {"plugins": ["mine.py"]})


def test_chains_share_their_split_and_their_repair():
    assert Counter(jobs().values()) == {"graph": 1, "split": 1, "hold_out": 1, "repair": 1} | cells(
        3
    )


@pytest.mark.parametrize(
    ("changes", "new"),
    [
        ({"name": "other", "methods": ["node2vec"], "seeds": [0, 0]}, {}),
        ({"methods": ["same"], "variants": {"same": {"base": "node2vec", "params": {"p": 1}}}}, {}),
        ({"methods": ["fairot+fairwalk"]}, cells(1)),
        (
            {"methods": ["v"], "variants": {"v": {"base": "fairot+node2vec", "params": {"q": 2}}}},
            cells(1),
        ),
        (
            {
                "methods": ["v+node2vec"],
                "variants": {"v": {"base": "fairot", "params": {"eta": 1}}},
            },
            {"repair": 1} | cells(1),
        ),
        ({"seeds": [0, 1]}, {"split": 1, "hold_out": 1, "repair": 1} | cells(3)),
        ({"device": "cuda"}, {}),
        ({"top_k": 5}, {"measure": 3}),
        ({"samplers": ["hard"]}, {"hold_out": 1, "predict": 3, "measure": 3}),
        ({"protect": "B"}, {"hold_out": 1, "repair": 1} | cells(3) | {"embed": 2}),
    ],
)
def test_a_change_plans_just_the_jobs_it_touches(changes, new):
    before = jobs()
    assert Counter(stage for path, stage in jobs(**changes).items() if path not in before) == new


def test_one_study_holds_several_protocols_and_shares_what_they_share():
    own = {"methods": ["node2vec"], "seeds": [0, 7], "top_k": 5}
    both = {"datasets": ["g6", "again"], "dataset_variants": {"again": {"base": "g6"}}}
    assert jobs(**both, per_dataset={"again": own}) == jobs() | jobs(**own)


def test_an_empty_key_of_a_dataset_takes_the_studys_value():
    assert jobs(per_dataset={"g6": {"seeds": None, "tasks": None}}) == jobs()


def test_a_mirrors_password_is_not_stored_with_the_results():
    plan = Plan(BASE | {"data_mirror": "https://me:secret@mirror.example"})
    assert "secret" not in str([cell.record() for cell in plan.cells])


def test_outside_results_that_protect_one_attribute_are_not_taken_for_anothers():
    first, second = (jobs(methods="external", protect=name) for name in "AB")
    assert "embed" not in {first[path] for path in first.keys() & second.keys()}


def test_a_variant_of_a_users_dataset_changes_its_keys():
    study = {"datasets": ["m", "arcs"], "custom_datasets": {"m": MINE}}
    variants = {"arcs": {"base": "m", "params": {"directed": True}}}
    graphs = Plan(BASE | study | {"dataset_variants": variants}).graphs
    assert [graph.traits.directed for graph in graphs.values()] == [False, True]


def test_a_gpu_is_used_only_when_asked_for_and_its_results_are_kept_apart():
    on_cpu, on_gpu = (
        Plan(BASE | {"methods": ["gcn"]} | device).measures[0].inputs["fitted"]
        for device in ({}, {"device": "cuda"})
    )
    assert [job.settings["params"]["device"] for job in (on_cpu, on_gpu)] == ["cpu", "cuda"]
    assert on_cpu.path != on_gpu.path


def test_a_users_file_counts_by_its_content(tmp_path):
    study = {"datasets": ["m"], "custom_datasets": {"m": MINE}}
    before, edges = jobs(**study), tmp_path / "edges.csv"
    edges.write_text(edges.read_text())
    assert jobs(**study) == before
    edges.write_text("\n".join(edges.read_text().splitlines()[:-1]))
    assert not jobs(**study).keys() & before.keys()


def test_unsupported_cells_are_listed_with_their_reasons():
    found = reasons(
        datasets=["karate", "cora", "movielens-100k", "nba"],
        methods=["node2vec", "features", "crosswalk"],
        tasks=["link", "node"],
        protect={"nba": "AGE"},
        download=True,
    )
    assert "needs node features" in found["karate", "link", "features"]
    assert "is the label" in found["cora", "node", "crosswalk"]
    assert "only one side" in found["movielens-100k", "link", "crosswalk"]
    assert "continuous" in found["nba", "node", "crosswalk"]
    assert not {("cora", "link", "crosswalk"), ("cora", "node", "node2vec")} & found.keys()


def test_a_post_processing_shares_its_embedders_jobs():
    before = jobs()
    for post, new in [
        ("inform-result", ["adjust_embedding", "predict"]),
        ("flip-greedy", ["adjust_scores"]),
    ]:
        added = jobs(methods=[f"fairot+node2vec+{post}"])
        assert [stage for path, stage in added.items() if path not in before] == [*new, "measure"]


def test_a_graph_too_dense_or_labels_too_rare_are_refused_before_training(tmp_path):
    pairs = [f"{u},{v}" for u in range(12) for v in range(u)]
    (tmp_path / "full.csv").write_text("\n".join(["a,b", *pairs]))
    (tmp_path / "rare.csv").write_text("\n".join(["id,y", *(f"{u},c{u // 2}" for u in range(12))]))
    custom = {"m": {"edges": "full.csv", "nodes": "rare.csv", "label": "y"}}
    with pytest.raises(
        InputError, match=r"(?s)too few pairs are not edges.*merge its rare classes"
    ):
        Plan(BASE | {"datasets": ["m"], "custom_datasets": custom, "tasks": ["link", "node"]})


def test_weights_are_dropped_before_a_repair_if_the_embedder_ignores_them():
    weighted = {"w": {"base": "wikipedia", "params": {"weighted": True}}}
    study = {"datasets": ["w"], "dataset_variants": weighted, "download": True}
    plan = Plan(
        BASE | study | {"methods": ["fairot+degree", "inform-graph+degree", "inform-graph+line"]}
    )
    _, ignoring, using = plan.cells
    assert (ignoring.reason, using.reason) == ("degree ignores the edge weights", None)
    assert [c.job.inputs["repaired"].settings["unweighted"] for c in (ignoring, using)] == [
        True,
        False,
    ]


def test_a_file_without_a_checksum_keeps_its_version_when_the_mirror_goes(tmp_path):
    file, mirror = "reddit/RC_2017-11.bz2", str(tmp_path / "mirror")
    (tmp_path / "mirror/reddit").mkdir(parents=True)
    (tmp_path / "mirror" / file).write_text("first")
    version = file_version(file, mirror)
    obtain(file, version, mirror, download=False)
    assert file_version(file, None) == version
    (tmp_path / "mirror" / file).write_text("other")
    assert file_version(file, mirror) != version


@pytest.mark.parametrize(("method", "needed"), [("fairot+node2vec", False), ("gae", True)])
def test_the_plan_knows_whether_a_study_needs_pytorch(method, needed):
    assert any(job.uses("torch") for job in Plan(BASE | {"methods": [method]}).jobs) == needed
