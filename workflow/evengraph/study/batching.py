"""Pack the jobs whose results are missing into batches.

A batch waits only for its graph, and makes whatever else its cells need. So a failure in one batch
holds up no other, at the price that two of them may both make a split or a repair.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from evengraph.study.batch import FILE, Batch, Batches, Limits, Member
from evengraph.study.jobs import Job
from evengraph.study.plan import Plan
from evengraph.study.resources import estimate, graph_of

AIM = 30
"""Batches for a study, besides one per graph, unless they would be too short or too long."""
SHORTEST_SECONDS = 20 * 60
ROOM_TO_GROW = 4

Jobs = dict[str, Job]
"""By path, each after its inputs."""


class Batching:
    def __init__(self, plan: Plan, limits: Limits) -> None:
        self.batches = Batches()
        self._limits = limits
        self._run = f"{datetime.now():%Y%m%d-%H%M%S-%f}"
        self._receipts: dict[str, str] = {}
        graphs = {graph.job.path: graph.job for graph in plan.graphs.values()}
        units = _units(plan)
        missing = _missing(graphs.values()) | {p: j for unit in units for p, j in unit.items()}
        self._estimates = {path: estimate(job, plan) for path, job in missing.items()}
        for path, graph in _missing(graphs.values()).items():
            self._add({path: graph}, graph.download_paths)
        lanes: dict[tuple[str, bool], list[Jobs]] = defaultdict(list)
        for unit in units:
            graph = graph_of(next(iter(unit.values())))
            unit.pop(graph.path, None)
            lanes[graph.path, self._needs_gpu(unit)].append(unit)
        aim = max(self._seconds(missing) / AIM, SHORTEST_SECONDS)
        longest = min(aim, limits.batch_minutes * 60 / ROOM_TO_GROW)
        for (path, _), lane in lanes.items():
            for jobs in self._packed(lane, longest):
                self._add(jobs, self.inputs_for([path]))

    def inputs_for(self, paths: Iterable[str]) -> list[str]:
        """What a rule must wait for, in order to find these cached files."""
        return list(dict.fromkeys(self._receipts.get(path, path) for path in paths))

    def _packed(self, units: list[Jobs], longest: float) -> Iterator[Jobs]:
        jobs: Jobs = {}
        seconds = 0
        for unit in units:
            if jobs and seconds + self._seconds(p for p in unit if p not in jobs) > longest:
                yield jobs
                jobs, seconds = {}, 0
            seconds += self._seconds(path for path in unit if path not in jobs)
            jobs |= unit
        yield jobs

    def _add(self, jobs: Jobs, waits_for: list[str]) -> None:
        name = f"{self._run}/{len(self.batches) + 1}"
        members = [
            Member(job.stage, job.spec, job.input_paths, path, job.log, self._seconds([path]))
            for path, job in jobs.items()
        ]
        mem_mb = max(self._estimates[path].mem_mb for path in jobs)
        gpus = int(self._needs_gpu(jobs))
        self.batches[name] = Batch(members, waits_for, mem_mb, gpus, self._limits)
        self._receipts |= dict.fromkeys(jobs, FILE.format(batch=name, kind="seen"))

    def _seconds(self, paths: Iterable[str]) -> int:
        return sum(self._estimates[path].seconds for path in paths)

    def _needs_gpu(self, paths: Iterable[str]) -> bool:
        return any(self._estimates[path].gpu for path in paths)


def _units(plan: Plan) -> list[Jobs]:
    """What is left to do around each trained model. Those that share a split are neighbours."""
    used = {path for job in plan.jobs for path in job.input_paths.values()}
    wanted = set(plan.measure_paths) | {job.path for job in plan.jobs if job.path not in used}
    ends: dict[tuple[str, ...], list[Job]] = defaultdict(list)
    for job in plan.jobs:
        if job.inputs and job.path in wanted:
            model = next((earlier for earlier in job.lineage if earlier.stage == "embed"), job)
            ends[tuple(earlier.path for earlier in model.lineage)].append(job)
    return list(filter(None, (_missing(ends[model]) for model in sorted(ends))))


def _missing(jobs: Iterable[Job]) -> Jobs:
    found: Jobs = {}
    for job in jobs:
        if not Path(job.path).exists():
            found |= _missing(job.inputs.values()) | {job.path: job}
    return found
