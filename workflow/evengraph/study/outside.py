"""Plan what comes from outside: plug-ins' datasets and measures, and other programs' results."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from evengraph.datasets.checksums import checksums
from evengraph.datasets.declaration import Dataset
from evengraph.discovery import Declared, declared_in
from evengraph.errors import InputError
from evengraph.external import method as external
from evengraph.external.folders import folders_of_any_split
from evengraph.graph import Graph
from evengraph.methods.declaration import Method
from evengraph.methods.registry import builtin_methods
from evengraph.metrics.declaration import Measure
from evengraph.plugins import with_plugins
from evengraph.settings import Settings
from evengraph.storage import fingerprint
from evengraph.study.chains import Chain, Step
from evengraph.study.jobs import Job
from evengraph.study.products import load_product

if TYPE_CHECKING:
    from evengraph.study.graphs import PlannedGraph


def study_methods(plugins: Iterable[str]) -> dict[str, Declared[Method[Any]]]:
    """Only a study can use `external`, so it is not among the methods that fit any graph."""
    return with_plugins(builtin_methods() | declared_in(external.__name__, Method), Method, plugins)


def plugin_graph(declared: Declared[Dataset[Any]], params: Settings) -> tuple[Job, Graph]:
    dataset, reads = declared.value, checksums(declared.value.files)
    for file in dataset.files:
        if file not in reads:
            raise InputError(
                f"The plug-in {declared.source} reads {file} for {dataset.id}, but there is no "
                f"such file (looked from {Path.cwd()})."
            )
    settings = {"id": dataset.id, "params": params.model_dump(mode="json"), "reads": reads}
    job = Job("graph", dataset.id, declared.source, settings)
    if Path(job.path).exists():
        return job, load_product(job.path).value
    return job, dataset.read_plugin(params)


def plugin_measures(
    measured: Job, task: str, measures: Mapping[str, Declared[Measure]]
) -> tuple[Job, ...]:
    """Each has a job of its own beside the cell's, so that editing it reruns nothing else."""
    inputs = {name: measured.inputs[name] for name in ("view", "fitted", "held_out", "predictions")}
    shared = {key: value for key, value in measured.settings.items() if key in ("seed", "plugin")}
    return tuple(
        Job("plugin_measure", f"{measured.label}/{name}", m.source, shared | {"id": name}, inputs)
        for name, m in measures.items()
        if task in m.value.tasks
    )


def is_external(step: Step) -> bool:
    return isinstance(step.params, external.Params)


def check_chain(chain: Chain) -> None:
    if chain.repair and is_external(chain.embedder):
        raise InputError(
            f"methods: in {chain.name!r}, the repair can't reach the other program, which is "
            "given the exported view."
        )


def export_name(graph: "PlannedGraph") -> str:
    """A result that was trained to protect other groups must not pass for this one."""
    design = graph.design
    if not (design.hidden_share or design.impute):
        by_default = graph.protect == tuple(graph.traits.attributes)[:1]
        return graph.name if by_default else f"{graph.name}-for-{fingerprint(graph.protect)[:6]}"
    hiding = (design.hidden_share, sorted(design.hidden_groups), design.impute, graph.protect)
    return f"{graph.name}-hidden-{fingerprint(hiding)[:6]}"


def step_params(step: Step, graph: "PlannedGraph") -> dict[str, Any]:
    params = step.params.model_dump(mode="json")
    if is_external(step):
        params["dataset"] = params["dataset"] or export_name(graph)
    return params


def step_reads(step: Step, graph: "PlannedGraph", task: str, seed: int) -> dict[str, Any]:
    """The job's further settings. Which split is the right one is known only when it runs."""
    if not isinstance(params := step.params, external.Params):
        return {}
    folders = folders_of_any_split(params.folder, params.dataset or export_name(graph), task, seed)
    names = params.files(graph.traits.bipartite).values()
    return {"reads": checksums(folder / name for folder in folders for name in names)}
