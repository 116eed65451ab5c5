"""Deal out what the training view lacks."""

from evengraph.discovery import load_module
from job import running

with running() as job:
    job.save(load_module(job.source).hold_out(job.load("graph"), job.load("view"), **job.settings))
