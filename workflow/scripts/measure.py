"""Take all measures of one cell."""

from evengraph.discovery import load_module
from evengraph.tasks.cell import Cell
from job import running

with running() as job:
    repaired = job.load("repaired").expected_graph()
    cell = Cell(job.load("view").graph, repaired, job.load("fitted"), **job.settings)
    job.save(load_module(job.source).measure(cell, job.load("held_out"), job.load("predictions")))
