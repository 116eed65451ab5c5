"""The survey's Figure 3."""

from evengraph.report.drawing import save_figure
from evengraph.report.survey.figure3 import figure3
from job import running

with running() as job:
    save_figure(figure3(), job.snakemake.output.figures)
