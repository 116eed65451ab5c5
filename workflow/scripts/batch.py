"""Run a batch's jobs, and leave its receipt if all of them finished."""

import sys
from pathlib import Path

from evengraph.study.batch import Batches
from evengraph.study.warm import TORCH, load_libraries

snakemake = sys.modules["__main__"].snakemake
batch = Batches()[snakemake.wildcards.batch]
# A few jobs are quicker with only the libraries that they use.
if len(batch.pending) > 4:
    load_libraries(TORCH)
batch.run(snakemake.resources.runtime)
Path(snakemake.output[0]).touch()
