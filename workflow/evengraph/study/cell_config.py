"""A config of one cell, in which nothing is left to a default. It plans the very same jobs."""

import json
from typing import Any

from evengraph.study.cells import PlannedCell
from evengraph.study.config import Study
from evengraph.study.design import TaskOptions
from evengraph.study.graphs import PlannedGraph
from evengraph.study.outside import step_params
from evengraph.study.sweep_keys import SweepKeys
from evengraph.tasks.registry import TASKS

SUFFIX = "-as-run"


def cell_config(study: Study, graph: PlannedGraph, cell: PlannedCell) -> str:
    """As JSON, which is YAML too. How data is fetched stays out: a mirror may have a password."""
    own = TASKS[cell.task].options.model_fields
    idle = (TaskOptions.model_fields.keys() - own.keys()) | SweepKeys.model_fields.keys()
    steps, jobs = cell.chain.steps, [graph.job, *cell.plugin_jobs]
    sources = {step.source for step in steps} | {job.source for job in jobs}
    variants = {
        _renamed(step.method.id): {"base": step.method.id, "params": step_params(step, graph)}
        for step in steps
    }
    config = graph.design.model_dump(mode="json", exclude=idle | {"methods", "seeds"}) | {
        **_dataset(graph),
        "protect": graph.protect,
        "tasks": [cell.task],
        "seeds": [cell.seed],
        "methods": ["+".join(variants)],
        "variants": variants,
        "plugins": [file for file in study.plugins if file in sources],
    }
    return json.dumps(config, sort_keys=True)


def _dataset(graph: PlannedGraph) -> dict[str, Any]:
    loaded = graph.job.lineage[0]
    if "custom" in loaded.settings:
        name, key, entry = loaded.label, "custom_datasets", loaded.settings["custom"]
    else:
        name, key = _renamed(loaded.settings["id"]), "dataset_variants"
        entry = {"base": loaded.settings["id"], "params": loaded.settings["params"]}
    return {"datasets": [name], key: {name: entry}}


def _renamed(name: str) -> str:
    """A variant can't have the name of its base."""
    return name[: 60 - len(SUFFIX)] + SUFFIX
