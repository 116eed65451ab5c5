"""How a study is packed for a cluster, and what a batch does about a bad job."""

from collections import Counter
from pathlib import Path

import pytest

from evengraph import locations
from evengraph.errors import EvengraphError
from evengraph.study import runner
from evengraph.study.batch import IN_BATCHES, Batch, Batches, Limits, Member
from evengraph.study.batching import Batching
from evengraph.study.plan import Plan
from evengraph.study.resources import estimate

SMALL = {
    "datasets": ["g1"],
    "methods": ["node2vec", "gcn"],
    "seeds": [0],
    "tasks": ["link"],
    "data_mirror": None,
}
METHODS = ["node2vec", "node2vec+leace", "fairot+node2vec", "fairot+gcn", "fairwalk", "gcn"]
METHODS += ["svd", "flip", "degree", "debayes"]
DAY = Limits(job_minutes=1_440)
SCRIPT = """
import os, sys, time
job = sys.modules["__main__"].snakemake
exec(job.params.spec)
open(job.output[0], "a").write("made")
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def outputs(batching):
    return Counter(m.output for batch in batching.batches.values() for m in batch.members)


@pytest.mark.parametrize(
    "datasets", [["g1", "g2", "g3", "karate"], ["polblogs", "dblp", "facebook-e", "lastfm"]]
)
def test_a_thousand_cells_make_tens_of_submissions(datasets):
    plan = Plan(SMALL | {"datasets": datasets, "methods": METHODS, "seeds": list(range(25))})
    batching = Batching(plan, DAY)
    assert len(plan.measures) == 1_000
    assert 10 <= len(batching.batches) <= 50
    assert outputs(batching).keys() == {job.path for job in plan.jobs}
    repeated = {path.split("/")[2] for path, count in outputs(batching).items() if count > 1}
    assert repeated <= {"split", "hold_out", "repair"}

    graphs = {graph.job.path for graph in plan.graphs.values()}
    for batch in batching.batches.values():
        made = set()
        for member in batch.members:
            assert set(member.inputs.values()) <= made | graphs
            made.add(member.output)
        # It waits for its own graph and nothing else, so no bad cell can hold it up.
        needed = {path for member in batch.members for path in member.inputs.values()} & graphs
        if needed:
            assert len(needed) == 1
            assert batch.waits_for == batching.inputs_for(needed)
        else:
            assert all(path.startswith("results/downloads/") for path in batch.waits_for)


def test_only_what_is_missing_is_submitted():
    for job in Plan(SMALL).jobs:
        Path(job.path).parent.mkdir(parents=True, exist_ok=True)
        Path(job.path).touch()
    assert not Batching(Plan(SMALL), DAY).batches
    plan = Plan(SMALL | {"methods": ["gcn", "svd"]})
    batching = Batching(plan, DAY)
    (batch,) = batching.batches.values()
    assert [member.stage for member in batch.members] == ["embed", "predict", "measure", "diagnose"]
    assert batch.waits_for == [plan.graphs["g1"].job.path]
    old, new = batching.inputs_for(plan.measure_paths)
    assert (old, Path(new).suffix) == (plan.measure_paths[0], ".seen")


@pytest.mark.parametrize(("device", "on_a_gpu"), [("cpu", set()), ("cuda", {"gcn"})])
def test_a_gpu_is_asked_for_only_by_the_methods_that_are_set_to_use_one(device, on_a_gpu):
    variants = {"network": {"base": "gcn", "params": {"device": device}}}
    plan = Plan(SMALL | {"methods": ["node2vec", "network"], "variants": variants})
    members = [m for b in Batching(plan, DAY).batches.values() if b.gpus for m in b.members]
    assert {Path(m.output).name.split(".")[0] for m in members if m.stage == "embed"} == on_a_gpu


def test_estimates_follow_the_graph_the_method_and_its_parameters():
    def cost(dataset, method, **params):
        variants = {"v": {"base": method, "params": params}}
        plan = Plan(SMALL | {"datasets": [dataset], "methods": ["v"], "variants": variants})
        return estimate(plan.measures[0].inputs["fitted"], plan)

    usual = cost("lastfm", "gcn")
    for more in cost("facebook-p", "gcn"), cost("lastfm", "fipr"), cost("lastfm", "gcn", dim=64):
        assert more.seconds > usual.seconds
        assert more.mem_mb > usual.mem_mb
    longer = cost("lastfm", "gcn", epochs=2_000)
    assert (longer.seconds > 5 * usual.seconds, longer.mem_mb) == (True, usual.mem_mb)


def test_retries_grow_up_to_the_limits_and_a_node_reads_the_same_batch(monkeypatch):
    batch = Batch([Member("s", "", {}, "o", "l", 600)], [], 1_000, 0, Limits(9, 60, 5_000))
    assert [batch.mem_mb(attempt) for attempt in (1, 2, 3)] == [1_000, 3_000, 5_000]
    assert [batch.minutes(attempt) for attempt in (1, 2, 3)] == [14, 34, 60]
    monkeypatch.setenv(IN_BATCHES, "")
    Batches({"run/1": batch}).save()
    assert Batches()["run/1"] == batch


def run_batch(tmp_path, monkeypatch, codes, minutes, limits=DAY):
    """Each job is named by its output. That named `after` needs the first one's."""
    (tmp_path / "stage.py").write_text(SCRIPT)
    monkeypatch.setattr(locations, "SCRIPTS", tmp_path)
    members = [
        Member("stage", code, {"in": next(iter(codes))} if n == "after" else {}, n, f"{n}.log", 1)
        for n, code in codes.items()
    ]
    with pytest.raises(EvengraphError, match="did not finish"):
        Batch(members, [], 0, 0, limits).run(minutes)
    return {name for name in codes if Path(name).exists()}


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("os.kill(os.getpid(), 9)", "was killed"),
        ("os.abort()", "crashed: Aborted"),
        ("raise OSError(28, 'No space left on device')", "The disk is full"),
    ],
)
def test_a_bad_job_costs_a_batch_only_what_depends_on_it(tmp_path, monkeypatch, fault, cause):
    Path("earlier").write_text("kept")
    codes = {"bad": fault, "after": "", "earlier": "", "good": ""}
    assert run_batch(tmp_path, monkeypatch, codes, minutes=60) == {"earlier", "good"}
    assert Path("earlier").read_text() == "kept"
    assert cause in runner.explain("bad.log")


@pytest.mark.parametrize(
    ("minutes", "limits", "cause"),
    [(60, Limits(job_minutes=1 / 60), "time limit of 0:00:01"), (4 / 60, DAY, "its batch's time")],
)
def test_a_job_stuck_in_compiled_code_is_ended_in_time_for_the_next(
    tmp_path, monkeypatch, minutes, limits, cause
):
    run_batch(tmp_path, monkeypatch, {"stuck": "sum(range(10**15))", "next": ""}, minutes, limits)
    assert cause in runner.explain("stuck.log")
    assert Path("next.log").exists()
