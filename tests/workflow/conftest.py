import os

import pytest

import studies

# Snakemake's SLURM plugin queries the cluster at every start. No test may reach a real one.
os.environ["SLURM_CONF"] = os.devnull


@pytest.fixture(scope="session")
def snakemake():
    return studies.run


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory):
    """The folder of a local run of `studies.STUDY` in which nothing went wrong."""
    folder = tmp_path_factory.mktemp("undisturbed")
    done = studies.run(folder, studies.STUDY)
    assert done.returncode == 0, done.stdout
    return folder
