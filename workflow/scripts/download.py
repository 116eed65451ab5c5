"""Fetch one file, from the mirror if it is there."""

import sys
from contextlib import redirect_stderr

from evengraph.study.downloads import obtain
from job import running

# A terminal gets the progress bar, which would be noise in a file.
terminal = sys.__stderr__ if sys.__stderr__ and sys.__stderr__.isatty() else sys.stderr
with running() as job, redirect_stderr(terminal):
    obtain(job.snakemake.wildcards.file, job.settings["version"], **job.snakemake.params.access)
