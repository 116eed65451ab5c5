"""Write one dataset's results table and its accuracy–fairness plot."""

from evengraph.report.results import read_results
from evengraph.report.summary import write_summary
from evengraph.study.outputs import Outputs
from job import running

with running() as job:
    outputs, dataset = Outputs(job.settings["folder"]), job.snakemake.wildcards.dataset
    results = read_results(outputs, job.settings["datasets"])[dataset]
    write_summary(results, outputs)
