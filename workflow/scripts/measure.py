"""Take all measures of one cell."""

from evengraph.discovery import load_module
from evengraph.tasks.cell import Cell
from evengraph.tasks.hiding_measures import measure_hiding
from evengraph.tasks.intersections import add_group_sizes, with_intersections
from job import running

with running() as job:
    options = job.settings
    common = {name: options.pop(name) for name in ("seed", "top_k", "permutations")}
    repaired = job.load("repaired").expected_graph()
    if options.pop("unweighted", False):
        repaired = repaired.unweighted()
    intersections = options.pop("intersections", [])
    training = with_intersections(job.load("view").graph, intersections)
    cell = Cell(training, repaired, job.load("fitted"), **common)
    measure = load_module(job.source).measure
    sheet = measure(cell, job.load("held_out"), job.load("predictions"), **options)
    add_group_sizes(sheet, training, intersections)
    if job.snakemake.input.get("shown"):
        measure_hiding(sheet, training, job.load("shown"))
    job.save(sheet)
