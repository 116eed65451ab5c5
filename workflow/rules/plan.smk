# Check the config and plan every job. The other rules only look their jobs up.

import json

from evengraph.errors import EvengraphError
from evengraph.study import warm
from evengraph.study.batch import Batches, Limits
from evengraph.study.batching import Batching
from evengraph.study.downloads import DOWNLOAD, DOWNLOAD_LOG
from evengraph.study.headline import headline
from evengraph.study.jobs import CACHE, LOG
from evengraph.study.plan import Plan
from evengraph.study.recovery import remove_scratch, trust_cached_files
from evengraph.study.reports import Reports
from evengraph.study.terminal import Terminal, say

try:
    plan = Plan(config)
except EvengraphError as error:
    raise SystemExit(f"Error: {error}")

reports = Reports(plan)
outputs = reports.outputs
ENV = "../../envs/evengraph.yaml"
REPORT_LOGS = f"logs/report/{plan.study.name or ''}".rstrip("/")
TIDIED = f"{outputs.folder}/.tidied"
ACCESS = {"mirror": plan.study.data_mirror, "download": plan.study.download}


wildcard_constraints:
    key=r"[\w.+/-]+\.[0-9a-f]{16}",
    file=r"[\w-]+/[\w.-]+",
    dataset=r"[\w.-]+",


# The SLURM profile sets a batch's limits, as resources.
limits = {name: r.value for name, r in workflow.global_resources.items() if "batch_" in name}
batching = Batching(plan, Limits(plan.study.time_limit_minutes, **limits)) if limits else None
batches = batching.batches if batching else Batches()
# Rules name the cached files that they need through this.
cached = batching.inputs_for if batching else list

terminal = Terminal(plan, reports)
if workflow.modifier.is_main_snakefile() and not workflow.output_settings.dryrun:
    trust_cached_files()
    if not (workflow.output_settings.verbose or workflow.remote_exec):
        terminal.attach(logger)


onstart:
    remove_scratch(untouched_since=workflow.start_time.timestamp())
    say(plan.overview())
    if batching:
        batches.save()
        workflow.localrules(*(rule.name for rule in workflow.rules if rule.name != "batch"))
    # Snakemake's limit on submissions adds a timer per finished job that then fires every second,
    # so the scheduler would come to use a whole core. A local run has no cluster to spare.
    if not workflow.non_local_exec:
        workflow.scheduler.job_rate_limiter = None
        # Jobs in an environment of their own need its libraries.
        if not workflow.deployment_settings.deployment_method:
            warm.start()


onsuccess:
    # A run that was given a target may have left older tables in place.
    if any(job.rule.name == "all" for job in workflow.dag.targetjobs):
        tables = (outputs.table(f"results-{name}") for name in reports.summaries)
        print(headline(path for paths in tables for path in paths if path.endswith(".md")))
        print(f"The report is {outputs.page}")


onerror:
    say(terminal.last_word())
