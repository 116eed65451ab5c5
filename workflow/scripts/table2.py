"""The survey's Table 2."""

from evengraph.report.survey.table2 import table2, table2_frame
from evengraph.report.tables import write_table
from job import running

with running() as job:
    frame = table2_frame()
    write_table(frame, [table2(frame)], job.snakemake.output.tables)
