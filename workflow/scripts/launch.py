"""Run the script that is named after the rule, in a warm process if there is one."""

import json
import sys

from evengraph.study.runner import run_script
from evengraph.study.warm import hand_over

# This is Snakemake's copy of the file, with the job's inputs and settings put in front.
hand_over(sys.argv[0])
snakemake = sys.modules["__main__"].snakemake
# A workflow that uses this one as a module may have renamed the rule.
script = json.loads(snakemake.params.get("spec", "{}")).get("script", snakemake.rule)
run_script(script, snakemake.log[0], snakemake.params.get("time_limit"))
