"""Run the script that is named after the rule, in a warm process if there is one."""

import runpy
import sys

from evengraph.locations import SCRIPTS
from evengraph.study.warm import hand_over

# This is Snakemake's copy of the file, with the job's inputs and settings put in front.
hand_over(sys.argv[0])
runpy.run_path(str(SCRIPTS / f"{sys.modules['__main__'].snakemake.rule}.py"))
