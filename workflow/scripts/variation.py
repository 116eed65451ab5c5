"""Tabulate and plot the methods against one dataset's varied setting."""

from evengraph.report.results import read_results
from evengraph.report.variation import write_variation
from evengraph.study.outputs import Outputs
from job import running

with running() as job:
    outputs, name = Outputs(job.settings["folder"]), job.snakemake.wildcards.dataset
    setting, members = job.settings["datasets"][name]
    results = read_results(outputs, {member: roles for _, member, roles in members})
    write_variation(name, setting, {value: results[m] for value, m, _ in members}, outputs)
