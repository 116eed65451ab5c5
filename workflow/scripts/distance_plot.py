"""Plot one dataset's accuracy by distance from the training nodes."""

from evengraph.report.distance import distance_figure
from evengraph.report.drawing import save_figure
from evengraph.report.frames import read_frame
from evengraph.study.outputs import Outputs
from job import running

with running() as job:
    outputs, dataset = Outputs(job.settings["folder"]), job.snakemake.wildcards.dataset
    metrics, runs = read_frame(outputs, "metrics"), read_frame(outputs, "runs")
    figure = distance_figure(dataset, metrics, runs, job.settings["datasets"][dataset]["controls"])
    save_figure(figure, job.snakemake.output.files)
