"""Repair the training graph."""

from evengraph.methods.apply import repair
from fit import fit_and_save
from job import running

with running() as job:
    fit_and_save(job, repair)
