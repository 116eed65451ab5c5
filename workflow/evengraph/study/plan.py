"""The cells and the cached jobs that a config asks for."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from evengraph.discovery import blaming
from evengraph.errors import InputError
from evengraph.metrics.declaration import Measure
from evengraph.plugins import with_plugins
from evengraph.study.cell_config import cell_config
from evengraph.study.cells import PlannedCell, plan_cells
from evengraph.study.census import plan_census
from evengraph.study.chains import Chains
from evengraph.study.config import Study
from evengraph.study.diagnoses import plan_scenes
from evengraph.study.graphs import plan_graphs
from evengraph.study.jobs import Job
from evengraph.study.lineup import plan_lineups
from evengraph.study.outside import plugin_measures, study_methods
from evengraph.study.variations import plan_variations, varied_keys

MOST_CELLS = 100_000


class Plan:
    @blaming()
    def __init__(self, config: Mapping[str, Any]) -> None:
        study = Study.parse(config, "config")
        self.methods = study_methods(study.plugins)
        self.plugin_measures = with_plugins({}, Measure, study.plugins)
        known, self.variations = Chains(self.methods, study.variants), plan_variations(study)
        self.lineups = plan_lineups(study.designs, known)
        copies = {name: len(variation.values) for name, variation in self.variations.items()}
        size = sum(lineup.n_cells * copies.get(name, 1) for name, lineup in self.lineups.items())
        if size > MOST_CELLS:
            raise InputError(
                f"The study has {size:,} cells; the limit is {MOST_CELLS:,}. Split it."
            )
        if self.variations:
            study = Study.parse({**config, **varied_keys(study, self.variations)}, "config")
            self.lineups = plan_lineups(study.designs, known)
        self.study = study
        # Only the first value of a varied setting gets tables and pictures of its own.
        self.background = {name for v in self.variations.values() for name in list(v.values)[1:]}
        self.graphs = {graph.name: graph for graph in plan_graphs(study)}
        self.cells = [
            self._completed(cell)
            for graph in self.graphs.values()
            for cell in plan_cells(graph, self.lineups[graph.name])
        ]
        self.measures = [cell.job for cell in self.cells if cell.job]
        if self.cells and not self.measures:
            raise InputError("\n".join(["No cell of the study can run.", *self._unsupported()]))
        downloads = {file for graph in self.graphs.values() for file in graph.job.downloads}
        self.census = plan_census(study, downloads) if 3 in study.tables else {}
        self.described = {name: job for name, job in self.census.items() if isinstance(job, Job)}
        last = [job for cell in self.cells for job in cell.last_jobs]
        last += [*self.described.values(), *(g.job for g in self.graphs.values())]
        self.scenes = plan_scenes(c for c in self.cells if c.dataset not in self.background)
        self.pictures = [job for scene in self.scenes for job in scene.jobs]
        last += self.pictures
        self._jobs = {(job.stage, job.key): job for end in last for job in end.lineage}
        self.jobs = list(self._jobs.values())

    def job(self, stage: str, key: str) -> Job:
        return self._jobs[stage, key]

    @property
    def measure_paths(self) -> list[str]:
        return list(dict.fromkeys(job.path for cell in self.cells for job in cell.last_jobs))

    def overview(self) -> str:
        unsupported = len(self.cells) - len(self.measures)
        return "\n".join(
            [f"{len(self.measures)} cells, {unsupported} unsupported.", *self._unsupported()]
        )

    def _completed(self, cell: PlannedCell) -> PlannedCell:
        if cell.job is None:
            return cell
        cell = replace(cell, plugin_jobs=plugin_measures(cell.job, cell.task, self.plugin_measures))
        return replace(cell, config=cell_config(self.study, self.graphs[cell.dataset], cell))

    def _unsupported(self) -> list[str]:
        reasons = Counter((c.dataset, c.task, c.reason) for c in self.cells if not c.job)
        return [f"  {d}, {task}: {reason} ({n} cells)" for (d, task, reason), n in reasons.items()]
