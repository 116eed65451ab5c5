"""Score the held-out pairs or nodes."""

from evengraph.discovery import load_module
from job import running

with running() as job:
    predict = load_module(job.source).predict
    job.save(predict(job.load("fitted"), job.load("held_out"), **job.settings))
