# Check the config and plan every job. The other rules only look their jobs up.

import json

from evengraph.errors import EvengraphError
from evengraph.study import warm
from evengraph.study.downloads import DOWNLOAD, DOWNLOAD_LOG
from evengraph.study.jobs import CACHE, LOG
from evengraph.study.plan import Plan
from evengraph.study.reports import Reports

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


onstart:
    # Snakemake's limit on submissions adds a timer per finished job that then fires every second,
    # so the scheduler would come to use a whole core. A local run has no cluster to spare.
    if not workflow.non_local_exec:
        workflow.scheduler.job_rate_limiter = None
        # Jobs in an environment of their own need its libraries.
        if not workflow.deployment_settings.deployment_method:
            warm.start()
    logger.info(plan.overview())


onsuccess:
    print(f"The report is {outputs.page}")


onerror:
    from evengraph.study.partial import write_partial

    logger.error(write_partial(plan, reports))
