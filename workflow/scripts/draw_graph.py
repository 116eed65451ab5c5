"""Summarise a graph and lay out its training edges, for the page."""

from evengraph.report.graph_data import graph_data
from job import running

with running() as job:
    job.save(graph_data(job.load("graph"), job.load("view").graph))
