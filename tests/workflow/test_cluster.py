"""The SLURM profile, on a real slurmctld and slurmd."""

from collections import defaultdict

import pandas as pd
import pytest

import slurm
from studies import STUDY, assert_same_numbers, numbers, run, served

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("faults")]
PROFILE = ["--profile", "profiles/slurm", "--resources", "batch_minutes=24", *slurm.OPTIONS]


def test_a_study_on_slurm_survives_bad_cells_and_gives_the_local_numbers(
    tmp_path_factory, program, mirror, undisturbed
):
    folder = tmp_path_factory.mktemp("cluster") / "with space"
    folder.mkdir()
    (folder / "fault").write_text("raise")
    (folder / "other-fault").write_text("die once")
    public = {"polbooks": {"methods": ["degree"], "seeds": [0]}}
    with slurm.cluster(tmp_path_factory.mktemp("d"), program) as cluster, served(mirror) as server:
        study = STUDY | server.config | {"datasets": ["karate", "polbooks"], "per_dataset": public}
        environment = cluster.environment | server.environment
        failed = run(folder, study, *PROFILE, "--retries", "1", environment=environment)
        submissions = cluster.submissions("%k", "%m", "%C", "%b")
        runs = pd.read_parquet(folder / "results/partial/runs.parquet")
        kept = {path: path.stat().st_mtime_ns for path in folder.glob("results/cache/**/*.npz")}
        (folder / "fault").unlink()
        done = run(folder, study, *PROFILE, environment=environment)

    assert failed.returncode != 0
    assert "2 of 9 cells failed" in failed.stdout
    assert "ValueError: it broke" in failed.stdout
    assert list(runs.query("status == 'failed'")["method"]) == ["first", "first"]
    assert not (folder / "other-fault").exists()

    # The download, like the report, was not submitted.
    assert server.requests == 1
    assert {(name[:10], cpus, gres) for name, _, cpus, gres in submissions} == {
        ("rule_batch", "1", "N/A")
    }
    memory = defaultdict(list)
    for name, megabytes, *_ in submissions:
        memory[name].append(int(megabytes.removesuffix("M")))
    assert 4 <= len(memory) <= 7
    assert {tries[-1] / tries[0] for tries in memory.values()} == {1, 3}

    assert done.returncode == 0, done.stdout
    assert all(path.stat().st_mtime_ns == time for path, time in kept.items())
    assert not (folder / "results/partial").exists()
    assert_same_numbers(numbers(folder).query("dataset == 'karate'"), numbers(undisturbed))
    assert "Nothing to be done" in run(folder, study, environment=server.environment).stdout
