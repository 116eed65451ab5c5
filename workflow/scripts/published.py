"""Set the papers' figures beside ours."""

from evengraph.report.frames import read_frame
from evengraph.report.published import published_frame, write_published
from evengraph.study.outputs import Outputs
from job import running

with running() as job:
    metrics = read_frame(Outputs(job.settings["folder"]), "metrics")
    write_published(published_frame(job.settings["rows"], metrics), job.snakemake.output.tables)
