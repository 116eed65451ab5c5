"""Write one dataset's results table and its accuracy–fairness plot."""

from evengraph.report.frames import read_frame
from evengraph.report.summary import write_summary
from evengraph.study.outputs import Outputs
from job import running

with running() as job:
    outputs = Outputs(job.settings["folder"])
    dataset = job.snakemake.wildcards.dataset
    metrics, runs = read_frame(outputs, "metrics"), read_frame(outputs, "runs")
    write_summary(metrics, runs, outputs, dataset=dataset, **job.settings["datasets"][dataset])
