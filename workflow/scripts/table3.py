"""The survey's Table 3."""

from evengraph.report.survey.table3 import table3, table3_frame
from evengraph.report.tables import write_table
from evengraph.study.products import load_product
from job import running

with running() as job:
    frame = table3_frame(
        {
            row["dataset"]: row.get("reason") or load_product(row["path"]).value
            for row in job.settings["rows"]
        }
    )
    write_table(frame, [table3(frame)], job.snakemake.output.tables)
