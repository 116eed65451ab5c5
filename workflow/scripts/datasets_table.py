"""Describe the study's graphs as they were read."""

from evengraph.metrics.description import describe
from evengraph.report.datasets import datasets_frame, datasets_table
from evengraph.report.tables import write_table
from evengraph.study.products import load_product
from job import running

with running() as job:
    graphs = job.settings["graphs"]
    frame = datasets_frame({name: describe(load_product(path).value) for name, path in graphs})
    write_table(frame, [datasets_table(frame)], job.snakemake.output.tables)
