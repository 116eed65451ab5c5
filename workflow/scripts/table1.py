"""The survey's Table 1."""

from evengraph.report.survey.method_tables import method_frame, method_table
from evengraph.report.tables import write_table
from job import running

with running() as job:
    frame = method_frame(1, job.settings["rows"])
    write_table(frame, [method_table(1, frame)], job.snakemake.output.tables)
