"""Post-process link scores."""

from evengraph.tasks.link.adjust import adjust_predictions
from fit import fit_and_save
from job import running

with running() as job:
    fit_and_save(job, adjust_predictions, "held_out", "predictions")
