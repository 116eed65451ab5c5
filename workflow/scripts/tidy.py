"""Remove what earlier runs left that would pass for a current result."""

import shutil
from pathlib import Path

from job import running

with running() as job:
    for path in map(Path, job.settings["leftovers"]):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    Path(job.snakemake.output[0]).touch()
