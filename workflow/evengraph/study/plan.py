"""Everything that a config asks for, in the form that the workflow's rules look up."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from evengraph.datasets.sources import sha256_of
from evengraph.errors import InputError
from evengraph.locations import PACKAGE, RESOURCES
from evengraph.methods.registry import all_methods
from evengraph.study.cells import plan_cells
from evengraph.study.census import plan_census
from evengraph.study.chains import Chains
from evengraph.study.config import Study
from evengraph.study.graphs import file_version, plan_graphs
from evengraph.study.jobs import Job, spec_json
from evengraph.study.outputs import Outputs

MOST_CELLS = 100_000


class Plan:
    def __init__(self, config: Mapping[str, Any]) -> None:
        self.study = study = Study.parse(config, "config")
        size = len(study.datasets) * len(study.tasks) * len(study.seeds) * len(study.methods)
        if size > MOST_CELLS:
            raise InputError(
                f"The study has {size:,} cells; the limit is {MOST_CELLS:,}. Split it."
            )
        resolver = Chains(all_methods(study.plugins), study.variants)
        self.chains = [resolver.resolve(name) for name in study.methods]
        self.graphs = {graph.name: graph for graph in plan_graphs(study)}
        self.cells = [c for g in self.graphs.values() for c in plan_cells(study, g, self.chains)]
        self.measures = [cell.job for cell in self.cells if cell.job]
        if self.cells and not self.measures:
            raise InputError("\n".join(["No cell of the study can run.", *self._unsupported()]))
        self.measured = list(dict.fromkeys(cell.dataset for cell in self.cells if cell.job))
        downloads = {file for graph in self.graphs.values() for file in graph.job.downloads}
        self._census = plan_census(study, downloads) if 3 in study.tables else {}
        self.described = {name: job for name, job in self._census.items() if isinstance(job, Job)}
        self.outputs = Outputs(f"results/{study.name}" if study.name else "results")
        last = [*self.measures, *self.described.values(), *(g.job for g in self.graphs.values())]
        self._jobs = {(job.stage, job.key): job for end in last for job in end.lineage}

    def job(self, stage: str, key: str) -> Job:
        return self._jobs[stage, key]

    def file_version(self, file: str) -> str:
        return file_version(file, self.study)

    @property
    def measure_paths(self) -> list[str]:
        return list(dict.fromkeys(job.path for job in self.measures))

    @property
    def graph_paths(self) -> dict[str, str]:
        return {name: graph.job.path for name, graph in self.graphs.items()}

    @property
    def census(self) -> list[dict[str, str]]:
        """Table 3's datasets, each with the path of its description or the reason it has none."""
        return [
            {"dataset": name} | ({"path": row.path} if isinstance(row, Job) else {"reason": row})
            for name, row in self._census.items()
        ]

    @property
    def exhibits(self) -> list[str]:
        """The tables and figures."""
        tables = [f"table{number}" for number in self.study.tables]
        tables += [f"results-{name}" for name in self.measured] + ["datasets"] * bool(self.graphs)
        figures = [f"figure{number}" for number in self.study.figures]
        figures += [f"tradeoff-{name}" for name in self.measured]
        files = [self.outputs.table(name) for name in tables]
        return [path for paths in files + list(map(self.outputs.figure, figures)) for path in paths]

    @property
    def leftovers(self) -> list[str]:
        return self.outputs.leftovers(self.exhibits)

    def spec(self, script: str, **settings: Any) -> str:
        """The parameter of a rule with fixed output paths: it changes when the outputs should."""
        return spec_json(script, {"folder": self.outputs.folder, **settings})

    def summary_settings(self, dataset: str) -> dict[str, Any]:
        controls = [chain.name for chain in self.chains if chain.embedder.method.kind == "control"]
        return {"dataset": dataset, "protect": self.graphs[dataset].protect, "controls": controls}

    def page_settings(self) -> dict[str, Any]:
        assets = sorted((PACKAGE / "report" / "assets").iterdir())
        return {
            "name": self.study.name,
            "datasets": [self.summary_settings(name) for name in self.measured],
            "exhibits": self.exhibits,
            "assets": [sha256_of(path) for path in assets],
        }

    @staticmethod
    def printed(number: int) -> str:
        """The checksum of the survey's printed table."""
        return sha256_of(Path(RESOURCES, "survey", f"table{number}.csv"))

    def overview(self) -> str:
        unsupported = len(self.cells) - len(self.measures)
        return "\n".join(
            [f"{len(self.measures)} cells, {unsupported} unsupported.", *self._unsupported()]
        )

    def _unsupported(self) -> list[str]:
        reasons = Counter((c.dataset, c.task, c.reason) for c in self.cells if not c.job)
        return [f"  {d}, {task}: {reason} ({n} cells)" for (d, task, reason), n in reasons.items()]
