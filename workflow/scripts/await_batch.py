"""Wait until a batch's files show on this machine, which on a network file system takes a while."""

import sys
import time
from pathlib import Path

from evengraph.errors import EvengraphError
from evengraph.study.batch import Batches

SECONDS = 300

snakemake = sys.modules["__main__"].snakemake
deadline = time.monotonic() + SECONDS
for member in Batches()[snakemake.wildcards.batch].members:
    while not Path(member.output).exists():
        if time.monotonic() > deadline:
            raise EvengraphError(f"{member.output} was made, but has not appeared on this machine.")
        time.sleep(1)
Path(snakemake.output[0]).touch()
