"""Write the findings, and the tables and figures that compare the methods."""

from evengraph.report.comparisons import write_comparisons
from evengraph.report.results import read_results
from evengraph.study.outputs import Outputs
from job import running

with running() as job:
    outputs = Outputs(job.settings["folder"])
    write_comparisons(read_results(outputs, dict(job.settings["summaries"])), outputs)
