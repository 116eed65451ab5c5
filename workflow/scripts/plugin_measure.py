"""Take a plug-in's measure of one cell."""

from evengraph.discovery import declared_in
from evengraph.metrics.declaration import Measure
from evengraph.tasks.plugin_measure import take_measure
from job import running

with running() as job:
    measure = declared_in(job.source, Measure)[job.settings["id"]].value
    inputs = {name: job.load(name) for name in ("view", "fitted", "held_out", "predictions")}
    job.save(take_measure(measure, seed=job.settings["seed"], **inputs))
