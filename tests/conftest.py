import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

# The tests run side by side, one to a core, as the workflow's jobs do.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[variable] = "1"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")


def _unavailable(reason):
    """CI must have everything, so that no test is ever skipped there."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def mirror():
    """The folder of real datasets."""
    folder = os.environ.get("EVENGRAPH_DATA")
    if not (folder and Path(folder).is_dir()):
        _unavailable("needs the real datasets: set EVENGRAPH_DATA to a data mirror")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def program():
    return lambda name: shutil.which(name) or _unavailable(f"needs {name} on PATH")
