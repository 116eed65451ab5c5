# Check the config and plan every job. The other rules only look their jobs up.

import json

from evengraph.errors import EvengraphError
from evengraph.locations import PROJECT
from evengraph.study import warm
from evengraph.study.batch import LIMITS, Batches, Limits
from evengraph.study.batching import Batching
from evengraph.study.config_files import check_config_files
from evengraph.study.downloads import DOWNLOAD, DOWNLOAD_LOG
from evengraph.study.headline import headline
from evengraph.study.jobs import CACHE, LOG
from evengraph.study.plan import Plan
from evengraph.study.recovery import remove_scratch, trust_cached_files
from evengraph.study.reports import Reports
from evengraph.study.terminal import Terminal, say

try:
    check_config_files(workflow.config_settings.configfiles)
    plan = Plan(config)
    reports = Reports(plan)
except EvengraphError as error:
    raise SystemExit(f"Error: {error}")

outputs = reports.outputs
ENV = "../../envs/evengraph.yaml"
os.environ.update(EVENGRAPH_CHECKOUT=str(PROJECT))
REPORT_LOGS = f"logs/report/{plan.study.name or ''}".rstrip("/")
TIDIED = f"{outputs.folder}/.tidied"
ACCESS = {"mirror": plan.study.data_mirror, "download": plan.study.download}


wildcard_constraints:
    key=r"[\w.+/-]+\.[0-9a-f]{16}",
    file=r"[\w-]+/[\w.-]+",
    dataset=r"[\w.-]+",


# As another workflow's module this one has no handlers, so it leaves the terminal alone.
alone = workflow.modifier.is_main_snakefile()

# The SLURM profile turns batches on, by giving their limits as resources.
limits = {name: r.value for name, r in workflow.global_resources.items() if name in LIMITS}
batching = alone and limits and Batching(plan, Limits(plan.study.time_limit_minutes, **limits))
batches = batching.batches if batching else Batches()
# Rules name the cached files that they need through this.
cached = batching.inputs_for if batching else list

terminal = Terminal(plan, reports)
if workflow.output_settings.dryrun:
    say(plan.overview())
elif alone:
    trust_cached_files()
    if not (workflow.output_settings.verbose or workflow.remote_exec):
        terminal.attach(logger)


onstart:
    remove_scratch(untouched_since=workflow.start_time.timestamp())
    say(plan.overview())
    if batching:
        batches.save()
        workflow.localrules(*(rule.name for rule in workflow.rules if rule.name != "batch"))
    elif workflow.non_local_exec:
        say("Each job is submitted on its own. `--resources batch_minutes=1440` packs them.")
    # Snakemake's limit on submissions adds a timer per finished job that then fires every second,
    # so the scheduler would come to use a whole core. A local run has no cluster to spare.
    if not workflow.non_local_exec:
        workflow.scheduler.job_rate_limiter = None
        # Jobs in an environment of their own need its libraries.
        if not workflow.deployment_settings.deployment_method:
            if any(job.uses("torch") for job in plan.jobs):
                warm.start(warm.TORCH)
            else:
                warm.start()


onsuccess:
    # A run that was given a target may have left older tables in place.
    if any(job.rule.name == "all" for job in workflow.dag.targetjobs):
        tables = (outputs.table(f"results-{name}") for name in reports.summaries)
        print(headline(path for paths in tables for path in paths if path.endswith(".md")))
        print(f"The report is {outputs.page}")


onerror:
    say(terminal.last_word())
