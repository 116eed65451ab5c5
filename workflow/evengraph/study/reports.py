"""Plan the jobs that write a study's tables, figures and page."""

from functools import cached_property
from pathlib import Path
from typing import Any

from evengraph.datasets.sources import sha256_of
from evengraph.locations import ASSETS, printed_file
from evengraph.report.survey.declared import declared_rows
from evengraph.study.cells import PlannedCell
from evengraph.study.jobs import Job, spec_json
from evengraph.study.outputs import Outputs
from evengraph.study.plan import Plan
from evengraph.study.published import plan_comparison
from evengraph.study.stamps import abandoned, stamp_path

PER_DATASET = ("summarise", "distance_plot", "variation", "attribute_tables")


class Reports:
    def __init__(self, plan: Plan) -> None:
        self._plan, study = plan, plan.study
        self.outputs = Outputs(f"results/{study.name}" if study.name else "results")
        runnable = [cell for cell in plan.cells if cell.job and cell.dataset not in plan.background]
        self._datasets = {
            "summarise": list(dict.fromkeys(cell.dataset for cell in runnable)),
            "distance_plot": list(dict.fromkeys(c.dataset for c in runnable if c.task == "node")),
            "variation": list(self._variations),
            "attribute_tables": list(dict.fromkeys(c.dataset for c in runnable if _has_tables(c))),
        }
        self._survey = [f"table{n}" for n in study.tables] + [f"figure{n}" for n in study.figures]
        self.published = plan_comparison(plan.cells) if study.published else []

    def spec(self, script: str) -> str:
        return self._specs[script]

    def stamp(self, script: str, dataset: str = "{dataset}") -> str:
        name = f"{script}-{dataset}" if script in PER_DATASET else script
        return stamp_path(self.outputs.folder, name, self.spec(script))

    @property
    def stamps(self) -> list[str]:
        """Those of every job that the study wants."""
        single = ["collect", "page", *self._survey, *["datasets_table"] * bool(self._plan.graphs)]
        single += ["published"] * bool(self.published)
        single += ["compare"] * bool(self._datasets["summarise"])
        each = [
            self.stamp(script, name) for script in PER_DATASET for name in self._datasets[script]
        ]
        return [*map(self.stamp, single), *each]

    @property
    def exhibits(self) -> list[str]:
        """The tables and figures."""
        measured, classified = self._datasets["summarise"], self._datasets["distance_plot"]
        tables = [name for name in self._survey if name.startswith("table")]
        tables += [f"results-{name}" for name in measured] + ["datasets"] * bool(self._plan.graphs)
        tables += ["published"] * bool(self.published)
        figures = [name for name in self._survey if name.startswith("figure")]
        figures += [f"tradeoff-{name}" for name in measured] + [f"distance-{n}" for n in classified]
        varied = [f"vary-{name}" for name in self._datasets["variation"]]
        tables += varied + [f"attributes-{name}" for name in self._datasets["attribute_tables"]]
        figures += varied
        files = [*map(self.outputs.table, tables), *map(self.outputs.figure, figures)]
        files += [self.outputs.comparisons(self.summaries)] * bool(measured)
        return [path for paths in files for path in paths]

    @property
    def leftovers(self) -> list[str]:
        """What earlier runs wrote here that would now pass for a current result."""
        partial = self.outputs.partial.folder
        return abandoned(self.outputs.folder, self.stamps) + [partial] * Path(partial).exists()

    @cached_property
    def summaries(self) -> dict[str, dict[str, Any]]:
        """What each dataset's table and plots need to know."""
        return {name: self._roles(name) for name in self._datasets["summarise"]}

    def _roles(self, dataset: str) -> dict[str, Any]:
        plan = self._plan
        own = {name: (m.value.title, m.value.better) for name, m in plan.plugin_measures.items()}
        graph = plan.graphs[dataset]
        measured = {
            "graph": graph.job.lineage[0].label,
            "protect": graph.protect,
            "plugin_measures": own,
        }
        return measured | plan.lineups[dataset].roles()

    @cached_property
    def _variations(self) -> dict[str, tuple[str, list[tuple[Any, str, dict[str, Any]]]]]:
        """The setting of each varied dataset, and each value's name and roles."""
        runnable = {cell.dataset for cell in self._plan.cells if cell.job}
        return {
            name: (v.setting, [(value, m, self._roles(m)) for m, value in v.values.items()])
            for name, v in self._plan.variations.items()
            if runnable.intersection(v.values)
        }

    @cached_property
    def _specs(self) -> dict[str, str]:
        plan, assets = self._plan, sorted(ASSETS.rglob("*.*"))
        census = [
            {"dataset": name} | ({"path": row.path} if isinstance(row, Job) else {"reason": row})
            for name, row in plan.census.items()
        ]
        declared = declared_rows([declared.value for declared in plan.methods.values()])
        settings: dict[str, dict[str, Any]] = {
            "collect": {"cells": [cell.record() for cell in plan.cells]},
            "summarise": {"datasets": self.summaries},
            "distance_plot": {"datasets": self.summaries},
            "compare": {"summaries": list(self.summaries.items())},
            "variation": {"datasets": self._variations},
            "attribute_tables": {"datasets": self.summaries},
            "datasets_table": {"graphs": [(name, g.job.path) for name, g in plan.graphs.items()]},
            "table1": {"rows": declared, "printed": _printed(1)},
            "table2": {"printed": _printed(2)},
            "table3": {"rows": census, "printed": _printed(3)},
            "table4": {"rows": declared, "printed": _printed(4)},
            "published": {"rows": self.published},
            "figure3": {},
            "figure7": {},
            "page": {
                "name": plan.study.name,
                "summaries": list(self.summaries.items()),
                "scenes": [scene.record() for scene in plan.scenes],
                "exhibits": self.exhibits,
                "assets": [sha256_of(path) for path in assets],
            },
        }
        folder = {"folder": self.outputs.folder}
        return {script: spec_json(script, own | folder) for script, own in settings.items()}


def _has_tables(cell: PlannedCell) -> bool:
    """Whether it measures an intersection, or guesses of hidden values."""
    assert cell.job
    hiding = shown.settings if (shown := cell.job.inputs.get("shown")) else {}
    return "intersections" in cell.job.settings or bool(hiding.get("impute") and hiding["share"])


def _printed(number: int) -> str:
    return sha256_of(printed_file(number))
