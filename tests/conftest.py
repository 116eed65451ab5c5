import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def mirror():
    """The folder of real datasets. CI must have it, so that these tests never skip there."""
    folder = os.environ.get("EVENGRAPH_DATA")
    if folder and Path(folder).is_dir():
        return Path(folder).resolve()
    reason = "needs the real datasets: set EVENGRAPH_DATA to a data mirror"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
