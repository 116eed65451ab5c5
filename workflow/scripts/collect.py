"""Gather every cell's measures into the study's long tables."""

from evengraph.report.frames import write_frames
from evengraph.study.outputs import Outputs
from job import running

with running() as job:
    write_frames(job.settings["cells"], Outputs(job.settings["folder"]))
