"""Plan the jobs of each cell: one dataset, task, seed and method."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from evengraph.discovery import is_plugin
from evengraph.methods.declaration import Situation
from evengraph.methods.suitability import why_unsupported
from evengraph.study.chains import Chain, Step
from evengraph.study.graphs import PlannedGraph
from evengraph.study.jobs import Job
from evengraph.study.lineup import Lineup
from evengraph.study.outside import check_chain, is_external, step_params, step_reads
from evengraph.tasks.registry import TASKS
from evengraph.traits import Traits


@dataclass(frozen=True)
class PlannedCell:
    dataset: str
    task: str
    seed: int
    chain: Chain
    job: Job | None
    """The job that measures it, or None if it is unsupported."""
    reason: str | None
    plugin_jobs: tuple[Job, ...] = ()
    """Those that take the plug-ins' measures."""
    config: str | None = None
    """One that runs this cell alone."""

    @property
    def last_jobs(self) -> tuple[Job, ...]:
        return (self.job, *self.plugin_jobs) if self.job else ()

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
            "plugin_paths": [job.path for job in self.plugin_jobs],
            "config": self.config,
        }


def plan_cells(graph: PlannedGraph, lineup: Lineup) -> Iterator[PlannedCell]:
    design, chains = graph.design, lineup.chains
    if design.device == "cuda":
        chains = [replace(chain, embedder=_on_gpu(chain.embedder)) for chain in chains]
    for task in design.tasks:
        splits = [_Split(graph, task, seed) for seed in design.seeds]
        reasons = {chain.name: _why_not(chain, graph, task) for chain in chains}
        wanted = lineup.wanted({name for name, reason in reasons.items() if not reason})
        for chain in (chain for chain in chains if chain.name in wanted):
            for split in splits:
                if reason := reasons[chain.name]:
                    yield PlannedCell(graph.name, task, split.seed, chain, None, reason)
                else:
                    remark = _remark(chain, graph.traits)
                    yield PlannedCell(
                        graph.name, task, split.seed, chain, split.cell(chain), remark
                    )


def _why_not(chain: Chain, graph: PlannedGraph, task: str) -> str | None:
    situation, embedder = Situation(task, graph.traits, graph.protected(task)), chain.embedder
    reasons = [graph.obstacles[task]]
    reasons += [why_unsupported(step.method, step.params, situation) for step in chain.steps]
    reasons += [TASKS[task].objection(graph.design, embedder.method, embedder.params)]
    return next(filter(None, reasons), None)


def _on_gpu(step: Step) -> Step:
    can = hasattr(step.params, "device")
    return replace(step, params=step.params.model_copy(update={"device": "cuda"})) if can else step


def _remark(chain: Chain, traits: Traits) -> str | None:
    embedder = chain.embedder.method
    return f"{embedder.id} ignores the edge weights" if _ignores_weights(chain, traits) else None


def _ignores_weights(chain: Chain, traits: Traits) -> bool:
    return traits.weighted and not chain.embedder.method.supports.weights


class _Split:
    """The jobs that all methods of a dataset, task and seed share."""

    def __init__(self, graph: PlannedGraph, task: str, seed: int) -> None:
        self.graph, self.task, self.seed = graph, task, seed
        self.folder = f"{graph.job.label}/{task}/seed-{seed}"
        self.protect = tuple(graph.protected(task))
        self._options = TASKS[task].stages(graph.design, self.protect)
        self.view = self._task_job("split", "view", {"seed": seed}, graph=graph.job)
        self.held_out = self._task_job(
            "hold_out", "parts", {"seed": seed}, graph=graph.job, view=self.view
        )
        self.shown = graph.shown(self.view, task, seed)

    def _view_for(self, *steps: Step | None) -> Job:
        """Steps that see no attribute share their results, however much of it is hidden."""
        protects = any(s and (s.method.protection(s.params) or is_external(s)) for s in steps)
        return self.shown if protects else self.view

    def cell(self, chain: Chain) -> Job:
        check_chain(chain)
        ids, post, held_out = [step.method.id for step in chain.steps], chain.post, self.held_out
        name, embedded = "+".join(ids), "+".join(ids[:-1] if post else ids)
        # A plug-in may store a scorer of its own class, which later jobs must be able to load.
        source = chain.embedder.source
        plugin = {"plugin": source} if is_plugin(source) else {}
        repaired = self._view_for(chain.repair, chain.embedder)
        unweighted = {"unweighted": _ignores_weights(chain, self.graph.traits)}
        if chain.repair:
            repaired = self._method_job("repair", ids[0], chain.repair, unweighted, view=repaired)
        fitted = self._method_job("embed", embedded, chain.embedder, {}, view=repaired)
        if post and post.method.kind == "post-embedding":
            fitted = self._method_job(
                "adjust_embedding", name, post, plugin, view=self._view_for(post), fitted=fitted
            )
        predictions = self._task_job(
            "predict", fitted.label.split("/")[-1], plugin, fitted=fitted, held_out=held_out
        )
        if post and post.method.kind == "post-scores":
            inputs = {
                "view": self._view_for(post),
                "held_out": held_out,
                "predictions": predictions,
            }
            predictions = self._method_job("adjust_scores", name, post, plugin, **inputs)
        design = self.graph.design
        measuring = {"seed": self.seed} | design.model_dump(include={"top_k", "permutations"})
        measuring |= {"intersections": design.intersections} if design.intersections else {}
        measuring |= {} if chain.repair else unweighted
        shown = self._view_for(*chain.steps)
        return self._task_job(
            "measure",
            name,
            measuring | plugin,
            view=self.view,
            repaired=repaired,
            fitted=fitted,
            held_out=held_out,
            predictions=predictions,
            **({} if shown is self.view else {"shown": shown}),
        )

    def _task_job(self, stage: str, name: str, settings: dict[str, Any], **inputs: Job) -> Job:
        settings = {**settings, **self._options.get(stage, {})}
        source = settings.pop("source", f"evengraph.tasks.{self.task}.{stage}")
        return Job(stage, f"{self.folder}/{name}", source, settings, inputs)

    def _method_job(
        self, stage: str, name: str, step: Step, more: Mapping[str, Any], **inputs: Job
    ) -> Job:
        settings = {
            **more,
            "id": step.method.id,
            "params": step_params(step, self.graph),
            **step_reads(step, self.graph, self.task, self.seed),
            "protect": self.protect if step.method.protection(step.params) else (),
            "seed": self.seed,
        }
        return Job(stage, f"{self.folder}/{name}", step.source, settings, inputs)
