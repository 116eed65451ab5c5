"""Fetch one file, from the mirror if it is there."""

import sys
from contextlib import redirect_stderr

from evengraph.study.downloads import obtain
from job import running

# The progress bar is for the terminal, not the log.
with running() as job, redirect_stderr(sys.__stderr__):
    obtain(job.snakemake.wildcards.file, job.settings["version"], **job.snakemake.params.access)
