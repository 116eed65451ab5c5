"""Break real runs in every way that a night can, and carry on from there."""

import os
import random
import resource
import shutil
import signal
import time
from functools import partial

import pandas as pd
import pytest

from evengraph.datasets.sources import sha256_of
from evengraph.study.products import load_product
from studies import (
    STUDY,
    assert_same_numbers,
    killed_afterwards,
    numbers,
    run,
    served,
    start,
    wait_until,
)

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("faults")]
KILLS = 20
METRICS = "results/metrics.parquet"


@pytest.fixture
def folder(tmp_path, undisturbed):
    """A study with the plug-in's first seed left to do."""
    shutil.copytree(undisturbed / "results/cache", tmp_path / "results/cache")
    for path in tmp_path.glob("results/cache/*/*/*/seed-0/faulty.*"):
        path.unlink()
    return tmp_path


def cached(folder):
    return sorted(folder.glob("results/cache/**/[!.]*.npz"))


def scratch(folder):
    return list(folder.glob("results/**/.scratch-*"))


def assert_recovers(folder, undisturbed, *options):
    done = run(folder, STUDY, *options)
    assert done.returncode == 0, done.stdout
    assert_same_numbers(numbers(folder), numbers(undisturbed))
    assert not scratch(folder)
    return done


def test_twenty_kills_lose_nothing_and_change_nothing(tmp_path, undisturbed):
    def logs(folder):
        return len(list(folder.glob("logs/**/*.log")))

    def starts():
        return {path.name for path in tmp_path.glob(".snakemake/scripts/*")}

    def has_reached(moment, process, before):
        return process.poll() is not None or (starts() - before and logs(tmp_path) > moment)

    chance, pins = random.Random(0), {}
    # Moments are counted in jobs, so that on any machine they spread over the whole study.
    for moment in sorted(chance.choices(range(logs(undisturbed)), k=KILLS)):
        before = starts()
        with killed_afterwards(start(tmp_path, STUDY)) as process:
            wait_until(partial(has_reached, moment, process, before))
            time.sleep(chance.uniform(0, 0.3))
        assert process.returncode == -signal.SIGKILL, (tmp_path / "terminal.txt").read_text()
        for path in set(cached(tmp_path)) - pins.keys():
            load_product(path)
            # A second name for the file, which a job that ran again would not share.
            pins[path] = tmp_path / f"pin-{len(pins)}"
            pins[path].hardlink_to(path)
        locks = shutil.copytree(
            tmp_path / ".snakemake/locks", tmp_path / "locks", dirs_exist_ok=True
        )
        shutil.rmtree(tmp_path / ".snakemake/locks")  # All that --unlock does.

    shutil.copytree(locks, tmp_path / ".snakemake/locks")
    assert "--unlock" in run(tmp_path, STUDY).stdout
    assert run(tmp_path, STUDY, "--unlock").returncode == 0
    assert_recovers(tmp_path, undisturbed)
    assert pins
    assert all(path.samefile(pin) for path, pin in pins.items())
    for table in undisturbed.glob("results/tables/*"):
        assert (tmp_path / "results/tables" / table.name).read_text() == table.read_text()


def test_what_jobs_print_goes_to_their_logs(undisturbed):
    assert "warning" not in (undisturbed / "terminal.txt").read_text()
    log = next(undisturbed.glob("logs/embed/**/faulty.*.log")).read_text()
    assert "UserWarning: a library's warning" in log
    assert "a compiled library's warning" in log


def test_a_job_that_is_killed_or_hangs_fails_alone(folder, undisturbed):
    (folder / "fault").write_text("die")
    killed = run(folder, STUDY)
    assert killed.returncode != 0
    assert "1 of 8 cells failed" in killed.stdout
    assert "killed, perhaps for want of memory" in killed.stdout
    others = numbers(undisturbed).query("method != 'first' or seed != 0")
    assert_same_numbers(numbers(folder, "results/partial"), others)

    (folder / "fault").write_text("hang")
    stopped = run(folder, STUDY | {"time_limit_minutes": 0.05})
    assert stopped.returncode != 0
    runs = pd.read_parquet(folder / "results/partial/runs.parquet")
    reason = runs.query("status == 'failed'")["reason"].item()
    assert "time limit of 0:00:03. Raise `time_limit_minutes`" in reason
    assert "Traceback" not in killed.stdout + stopped.stdout

    (folder / "fault").unlink()
    assert assert_recovers(folder, undisturbed, METRICS).log.count("Rule: embed") == 1


def test_a_full_disk_is_named_and_leaves_no_part_of_a_file(folder, undisturbed):
    def refuse_large_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    full = run(folder, STUDY, preexec_fn=refuse_large_files)
    assert full.returncode != 0
    assert "The disk is full" in full.stdout
    assert "run the same command again" in full.stdout
    assert "Traceback" not in full.stdout
    assert not scratch(folder)
    assert all(map(load_product, cached(folder)))
    assert_recovers(folder, undisturbed, METRICS)


def test_a_second_run_is_refused_and_a_job_that_outlives_its_run_counts(folder, undisturbed):
    (folder / "fault").write_text("wait")
    embeddings = len(list(undisturbed.glob("results/cache/embed/**/*.npz")))
    with killed_afterwards(start(folder, STUDY, METRICS)) as first:
        wait_until((folder / "waiting").exists)
        second = run(folder, STUDY)
        assert second.returncode != 0
        assert "Another run is using this folder" in second.stdout
        assert first.poll() is None
        first.kill()
        (folder / "fault").unlink()
        wait_until(lambda: len(list(folder.glob("results/cache/embed/**/[!.]*.npz"))) == embeddings)
    assert run(folder, STUDY, "--unlock").returncode == 0
    assert "Rule: embed" not in assert_recovers(folder, undisturbed, METRICS).log


def test_an_interrupted_run_says_how_to_go_on(folder):
    (folder / "fault").write_text("wait")
    # Tests that were started in a shell's background would pass on its deafness to Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with killed_afterwards(start(folder, STUDY, preexec_fn=listen)) as process:
        wait_until((folder / "waiting").exists)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait() != 0
    said = (folder / "terminal.txt").read_text()
    assert "run the same command to go on" in said
    assert "Traceback" not in said
    assert not list(folder.glob(".snakemake/locks/*"))


def test_a_download_that_is_cut_or_killed_is_never_used(tmp_path, mirror):
    file = "polbooks/polbooks.gml"
    copy = tmp_path / "results/downloads" / file
    with served(mirror) as server:
        study = {"datasets": ["polbooks"], "methods": ["degree"], "seeds": [0]} | server.config
        server.reply = "stall"
        with killed_afterwards(start(tmp_path, study, environment=server.environment)):
            wait_until(lambda: server.requests)
        assert scratch(tmp_path)
        shutil.rmtree(tmp_path / ".snakemake/locks")

        server.reply = "cut"
        cut = run(tmp_path, study, environment=server.environment)
        assert cut.returncode != 0
        assert "it broke off" in cut.stdout
        assert "set `data_mirror: <folder>`" in cut.stdout
        assert not list(copy.parent.glob("*"))

        server.reply = "whole"
        done = run(tmp_path, study, "results/tables/datasets.csv", environment=server.environment)
    assert done.returncode == 0, done.stdout
    assert sha256_of(copy) == sha256_of(mirror / file)
