"""Plot one dataset's accuracy by distance from the training nodes."""

from evengraph.report.distance import distance_figure
from evengraph.report.drawing import save_figure
from evengraph.report.results import read_results
from evengraph.study.outputs import Outputs
from job import running

with running() as job:
    outputs, dataset = Outputs(job.settings["folder"]), job.snakemake.wildcards.dataset
    results = read_results(outputs, job.settings["datasets"])[dataset]
    save_figure(distance_figure(results), job.snakemake.output.figures)
