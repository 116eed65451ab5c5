"""Fetch one file, from the mirror if it is there."""

import sys
from contextlib import redirect_stderr
from pathlib import Path

from evengraph.datasets.download import fetch
from evengraph.datasets.sources import sources
from job import running

# The progress bar is for the terminal, not the log.
with running() as job, redirect_stderr(sys.__stderr__):
    source, target = sources()[job.snakemake.wildcards.file], Path(job.snakemake.output[0])
    fetch(source, target, **job.snakemake.params.access)
