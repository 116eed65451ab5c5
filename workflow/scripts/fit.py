"""What the scripts that run a method share."""

from collections.abc import Callable

from evengraph.discovery import declared_in
from evengraph.methods.declaration import Method
from job import RunningJob


def fit_and_save(job: RunningJob, stage: Callable[..., object]) -> None:
    method = declared_in(job.source, Method)[job.settings["id"]].value
    params, view = method.params(**job.settings["params"]), job.load("view")
    with job.stopwatch.running():
        result = stage(method, params, view, tuple(job.settings["protect"]), job.settings["seed"])
    job.save(result)
