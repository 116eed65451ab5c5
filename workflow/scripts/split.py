"""Make the training view."""

from evengraph.discovery import load_module
from job import running

with running() as job:
    job.save(load_module(job.source).split(job.load("graph"), **job.settings))
