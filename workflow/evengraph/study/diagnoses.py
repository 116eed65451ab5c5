"""Plan the jobs behind the page's pictures of nodes. They reuse the first seed's stages."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from evengraph.study.cells import PlannedCell
from evengraph.study.jobs import Job


@dataclass(frozen=True)
class Scene:
    """One dataset and task."""

    dataset: str
    task: str
    seed: int
    graph: Job
    embeddings: dict[str, Job | None]
    """By method. None if it declares that it gives no embedding."""

    @property
    def jobs(self) -> list[Job]:
        return [self.graph, *filter(None, self.embeddings.values())]

    def record(self) -> dict[str, Any]:
        """What the page needs."""
        return {
            "dataset": self.dataset,
            "task": self.task,
            "seed": self.seed,
            "graph": self.graph.path,
            "embeddings": [(name, job and job.path) for name, job in self.embeddings.items()],
        }


def plan_scenes(cells: Iterable[PlannedCell]) -> list[Scene]:
    scenes: dict[tuple[str, str], Scene] = {}
    first_seeds: dict[str, int] = {}
    for cell in cells:
        seed = first_seeds.setdefault(cell.dataset, cell.seed)
        if cell.job and cell.seed == seed and cell.chain.pictured:
            view, fitted = cell.job.inputs["view"], cell.job.inputs["fitted"]
            key = cell.dataset, cell.task
            scene = scenes.setdefault(key, Scene(*key, seed, _draw_graph(view), {}))
            embeds = cell.chain.embedder.embeds
            plugin = {name: value for name, value in cell.job.settings.items() if name == "plugin"}
            scene.embeddings[cell.chain.name] = _diagnose(view, fitted, plugin) if embeds else None
    return list(scenes.values())


def _draw_graph(view: Job) -> Job:
    inputs = {"graph": view.inputs["graph"], "view": view}
    return Job("draw_graph", view.label, "evengraph.report.graph_data", {}, inputs)


def _diagnose(view: Job, fitted: Job, settings: dict[str, Any]) -> Job:
    inputs = {"view": view, "fitted": fitted}
    return Job("diagnose", fitted.label, "evengraph.report.embedding_data", settings, inputs)
