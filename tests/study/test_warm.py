import os
import subprocess
import sys
from pathlib import Path

import pytest

from evengraph.study import warm
from studies import wait_until

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="jobs are forked on Linux only"),
    pytest.mark.xdist_group("warm"),
]
HOST = """
import os, sys
from evengraph.study import warm
warm.start(warm.TORCH)
print(os.environ[warm.ADDRESS], flush=True)
sys.stdin.read()
"""
HAND_OVER = "import sys; from evengraph.study.warm import hand_over; hand_over(sys.argv[0])\n"


@pytest.fixture(scope="module")
def address():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOST], text=True, **pipes) as host:
        path = Path(host.stdout.readline().strip())
        wait_until(path.exists)
        yield str(path)
        # The warm process shares the host's output, so this returns only once both have ended.
        host.communicate()
    assert not path.parent.exists()


def job(folder, address, code):
    (folder / "job.py").write_text(HAND_OVER + code)
    environment = os.environ | {warm.ADDRESS: address, "GIVEN": "to this job"}
    return subprocess.Popen([sys.executable, folder / "job.py"], cwd=folder, env=environment)


def test_a_job_finds_the_libraries_loaded_and_its_own_folder_and_variables(tmp_path, address):
    code = "import os; open('seen', 'w').write(os.environ['GIVEN'] * ('torch' in sys.modules))"
    assert job(tmp_path, address, code).wait() == 0
    assert (tmp_path / "seen").read_text() == "to this job"


@pytest.mark.parametrize("code", ["1 / 0", "sys.exit('no')", "import os; os.kill(os.getpid(), 9)"])
def test_a_job_that_fails_or_is_killed_exits_with_an_error(tmp_path, address, code):
    assert job(tmp_path, address, code).wait() == 1


def test_killing_snakemakes_process_ends_the_work(tmp_path, address):
    code = "import os; os.symlink(f'/proc/{os.getpid()}/cwd', 'alive'); sum(range(10**12))"
    started = job(tmp_path, address, code)
    wait_until((tmp_path / "alive").exists)
    started.kill()
    started.wait()
    wait_until(lambda: not (tmp_path / "alive").exists())


def test_a_job_runs_by_itself_until_the_warm_process_is_ready(tmp_path):
    assert job(tmp_path, str(tmp_path / "absent"), "sys.exit(7)").wait() == 7
