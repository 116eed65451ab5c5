"""Plan the jobs of each cell: one dataset, task, seed and method."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from evengraph.methods.declaration import Situation
from evengraph.methods.suitability import why_unsupported
from evengraph.study.chains import Chain, Step
from evengraph.study.config import Study
from evengraph.study.graphs import PlannedGraph
from evengraph.study.jobs import Job
from evengraph.traits import Traits

FEWEST_TEST_EDGES = 2


@dataclass(frozen=True)
class PlannedCell:
    dataset: str
    task: str
    seed: int
    chain: Chain
    job: Job | None
    """The job that measures it, or None if it is unsupported."""
    reason: str | None

    def record(self) -> dict[str, Any]:
        """What the table of runs needs."""
        return {
            "dataset": self.dataset,
            "task": self.task,
            "method": self.chain.name,
            "seed": self.seed,
            "status": "ok" if self.job else "unsupported",
            "reason": self.reason,
            "params": {s.method.id: s.params.model_dump(mode="json") for s in self.chain.steps},
            "path": self.job.path if self.job else None,
        }


def plan_cells(study: Study, graph: PlannedGraph, chains: list[Chain]) -> Iterator[PlannedCell]:
    protected = {name: graph.traits.attributes[name] for name in graph.protect}
    for task in study.tasks:
        situation = Situation(task, graph.traits, protected)
        splits = [_Split(study, graph, task, seed) for seed in study.seeds]
        for chain in chains:
            reasons = [_why_no_task(study, task, graph.traits)]
            reasons += [why_unsupported(s.method, s.params, situation) for s in chain.steps]
            reason = next(filter(None, reasons), None)
            for split in splits:
                if reason:
                    yield PlannedCell(graph.name, task, split.seed, chain, None, reason)
                else:
                    remark = _remark(chain, graph.traits)
                    yield PlannedCell(
                        graph.name, task, split.seed, chain, split.cell(chain), remark
                    )


def _why_no_task(study: Study, task: str, traits: Traits) -> str | None:
    if task == "node" and traits.label is None:
        return "the dataset has no labels"
    if task == "link" and traits.edges * min(study.edge_split) < FEWEST_TEST_EDGES:
        return f"{traits.edges} edges are too few to split into four parts"
    return None


def _remark(chain: Chain, traits: Traits) -> str | None:
    first = chain.steps[0].method
    ignores_weights = traits.weighted and not first.supports.weights
    return f"{first.id} ignores the edge weights" if ignores_weights else None


class _Split:
    """The jobs that all methods of a dataset, task and seed share."""

    def __init__(self, study: Study, graph: PlannedGraph, task: str, seed: int) -> None:
        self.study, self.graph, self.task, self.seed = study, graph, task, seed
        self.folder = f"{graph.job.label}/{task}/seed-{seed}"
        shares = study.edge_split if task == "link" else study.label_split
        settings: dict[str, Any] = {"seed": seed, "shares": shares}
        self.view = self._task_job("split", "view", settings, graph=graph.job)
        if task == "link":
            settings = settings | {"samplers": sorted(study.samplers), "protect": graph.protect}
        self.held_out = self._task_job(
            "hold_out", "parts", settings, graph=graph.job, view=self.view
        )

    def cell(self, chain: Chain) -> Job:
        name, repaired = chain.embedder.method.id, self.view
        if chain.repair:
            name = f"{chain.repair.method.id}+{name}"
            repaired = self._method_job("repair", chain.repair.method.id, chain.repair, self.view)
        fitted = self._method_job("embed", name, chain.embedder, repaired)
        predictions = self._task_job("predict", name, {}, fitted=fitted, held_out=self.held_out)
        study = self.study
        return self._task_job(
            "measure",
            name,
            {"seed": self.seed, "top_k": study.top_k, "permutations": study.permutations},
            view=self.view,
            repaired=repaired,
            fitted=fitted,
            held_out=self.held_out,
            predictions=predictions,
        )

    def _task_job(self, stage: str, name: str, settings: dict[str, Any], **inputs: Job) -> Job:
        source = f"evengraph.tasks.{self.task}.{stage}"
        return Job(stage, f"{self.folder}/{name}", source, settings, inputs)

    def _method_job(self, stage: str, name: str, step: Step, view: Job) -> Job:
        settings = {
            "id": step.method.id,
            "params": step.params.model_dump(mode="json"),
            "protect": self.graph.protect if step.method.protects else (),
            "seed": self.seed,
        }
        return Job(stage, f"{self.folder}/{name}", step.source, settings, {"view": view})
