"""The survey's Figure 7."""

from evengraph.report.drawing import save_figure
from evengraph.report.survey.figure7 import figure7
from job import running

with running() as job:
    save_figure(figure7(), job.snakemake.output.figures)
