"""Take all measures of one cell."""

from evengraph.discovery import load_module
from evengraph.tasks.cell import Cell
from job import running

with running() as job:
    options = job.settings
    common = {name: options.pop(name) for name in ("seed", "top_k", "permutations")}
    repaired = job.load("repaired").expected_graph()
    cell = Cell(job.load("view").graph, repaired, job.load("fitted"), **common)
    measure = load_module(job.source).measure
    job.save(measure(cell, job.load("held_out"), job.load("predictions"), **options))
