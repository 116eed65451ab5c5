"""What the scripts that run a method share."""

from collections.abc import Callable

from evengraph.discovery import blaming, declared_in
from evengraph.methods.declaration import Method
from job import RunningJob


def fit_and_save(job: RunningJob, stage: Callable[..., object], *inputs: str) -> None:
    method = declared_in(job.source, Method)[job.settings["id"]].value
    params, view = method.params(**job.settings["params"]), job.load("view")
    if job.settings.get("unweighted"):
        view = view.unweighted()
    protect, loaded = tuple(job.settings["protect"]), [job.load(name) for name in inputs]
    with job.stopwatch.running(), blaming(method.fit):
        result = stage(method, params, view, protect, job.settings["seed"], *loaded)
    job.save(result)
