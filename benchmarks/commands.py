"""Time whole commands by the clock on the wall, so the machine must be idle."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from evengraph.locations import PROJECT
from harness import ONE_THREAD
from inputs import mirror

BIN = Path(sys.executable).parent
SNAKEMAKE = BIN / "snakemake", "--profile", PROJECT / "profiles/default"


def wall(folder: Path, *command: object) -> tuple[float, str]:
    """Return the seconds and the output."""
    environment = os.environ | ONE_THREAD | {"EVENGRAPH_DATA": str(mirror())}
    options = {"cwd": folder, "env": environment, "text": True}
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, **options)
    if done.returncode:
        raise RuntimeError(done.stdout + done.stderr)
    return time.perf_counter() - start, done.stdout + done.stderr


def workflow(folder: Path, config: dict[str, Any], *flags: object) -> tuple[float, str]:
    (folder / "study.json").write_text(json.dumps(config))
    files = "--snakefile", PROJECT / "Snakefile", "--configfile", "study.json"
    return wall(folder, *SNAKEMAKE, *files, *flags)
