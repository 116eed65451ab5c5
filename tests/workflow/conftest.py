import json
import os
import subprocess
import sys

import pytest

from evengraph.locations import PROJECT


@pytest.fixture(scope="session")
def snakemake():
    """Run the real workflow in a folder, offline and with no mirror unless the config has one."""

    def run(folder, config, *options, cores=2):
        (folder / "study.yaml").write_text(json.dumps({"download": False} | config))
        environment = {key: value for key, value in os.environ.items() if key != "EVENGRAPH_DATA"}
        command = [sys.executable, "-m", "snakemake", "--cores", str(cores), "--directory", folder]
        return subprocess.run(
            [*command, *options, "--configfile", folder / "study.yaml"],
            cwd=PROJECT,
            env=environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    return run
