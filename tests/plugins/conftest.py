import sys

import pytest

from evengraph.digests import digest_on_disk
from outside import write_plugins


@pytest.fixture(autouse=True)
def in_a_users_folder(tmp_path, monkeypatch):
    write_plugins(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    digest_on_disk()
