"""Post-process an embedding."""

from evengraph.methods.apply import adjust_embedding
from fit import fit_and_save
from job import running

with running() as job:
    fit_and_save(job, adjust_embedding, "fitted")
