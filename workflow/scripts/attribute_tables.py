"""Tabulate one dataset's intersections by size, and the quality of its imputation."""

from evengraph.report.attributes import write_attributes
from evengraph.report.frames import read_frame
from evengraph.report.results import read_results
from evengraph.study.outputs import Outputs
from job import running

with running() as job:
    outputs, dataset = Outputs(job.settings["folder"]), job.snakemake.wildcards.dataset
    results = read_results(outputs, job.settings["datasets"])[dataset]
    write_attributes(results, read_frame(outputs, "groups"), outputs)
