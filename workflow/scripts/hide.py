"""Make the view that the methods get when part of the attribute is hidden from them."""

from evengraph.tasks.hiding import hide
from job import running

with running() as job:
    job.save(hide(job.load("view"), **job.settings))
