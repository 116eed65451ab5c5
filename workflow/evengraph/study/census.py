"""Plan Table 3: one job per public graph, which must not fail for want of the data."""

import csv
from itertools import count
from pathlib import Path

from evengraph.datasets.sources import Unavailable
from evengraph.locations import printed_file
from evengraph.study.config import Study
from evengraph.study.downloads import file_version
from evengraph.study.graphs import builtin_datasets, check_available
from evengraph.study.jobs import Job
from evengraph.study.products import load_product


def plan_census(study: Study, downloaded_anyway: set[str]) -> dict[str, Job | str]:
    """The survey's twelve graphs in its order, then the other public ones.

    A graph that is known to be out of reach gets the message that says why, instead of a job.
    """
    with printed_file(3).open(encoding="utf-8") as file:
        printed = [row["dataset"] for row in csv.DictReader(file)]
    public = [name for name, declared in builtin_datasets().items() if declared.value.files]
    names = dict.fromkeys(printed + sorted(public))
    return {name: _describe_job(name, study, downloaded_anyway) for name in names}


def _describe_job(name: str, study: Study, downloaded_anyway: set[str]) -> Job | str:
    declared = builtin_datasets()[name]
    files = declared.value.files
    try:
        for file in files:
            check_available(file, study)
    except Unavailable as reason:
        return str(reason)
    settings = {
        "id": name,
        "files": {file: file_version(file, study.data_mirror) for file in files},
    }
    # Waiting for the download rule keeps two jobs from fetching one file at once.
    downloads = tuple(file for file in files if file in downloaded_anyway)
    attempts = (
        Job("describe", name, declared.source, settings | {"attempt": attempt}, downloads=downloads)
        for attempt in count()
    )
    return next(job for job in attempts if not _download_failed(job))


def _download_failed(job: Job) -> bool:
    """A row that says so is good for one run only: the next one tries again."""
    return Path(job.path).exists() and isinstance(load_product(job.path).value, str)
