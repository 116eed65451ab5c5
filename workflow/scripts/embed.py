"""Fit a method on the training view."""

from evengraph.methods.apply import embed
from fit import fit_and_save
from job import running

with running() as job:
    fit_and_save(job, embed)
