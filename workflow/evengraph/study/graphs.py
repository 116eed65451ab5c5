"""Turn a name in `datasets` into the job that loads it. Bad data is refused before any job."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from evengraph.datasets.checksums import checksums
from evengraph.datasets.custom.spec import CustomDataset
from evengraph.datasets.declaration import Dataset
from evengraph.datasets.sources import locate, require, sources
from evengraph.discovery import Declared, declared_under, is_plugin
from evengraph.errors import InputError, unknown
from evengraph.graph import Graph
from evengraph.plugins import with_plugins
from evengraph.study.config import Study, Variant
from evengraph.study.design import Design
from evengraph.study.downloads import file_version, local_copy
from evengraph.study.jobs import Job
from evengraph.study.outside import plugin_graph
from evengraph.study.products import load_product
from evengraph.tasks.registry import TASKS
from evengraph.traits import AttributeTraits, Traits

CUSTOM_LOADER = "evengraph.datasets.custom.load"


@dataclass(frozen=True)
class PlannedGraph:
    name: str
    job: Job
    traits: Traits
    protect: tuple[str, ...]
    design: Design
    obstacles: dict[str, str | None]
    """By task, why no method can be run."""

    def protected(self, task: str) -> dict[str, AttributeTraits]:
        """As the methods get them."""
        return TASKS[task].protects or self.design.as_shown(self._protected)

    def in_view(self, task: str) -> tuple[str, ...]:
        """The protected attributes, without one that the task predicts."""
        return tuple(name for name in self.protected(task) if name != self.traits.target(task))

    def shown(self, view: Job, task: str, seed: int) -> Job:
        """The view with the attributes that the methods get."""
        carried = {n: a for n, a in self._protected.items() if n in self.in_view(task)}
        if TASKS[task].protects or not (hiding := self.design.hiding(carried)):
            return view
        settings = hiding | {"seed": seed}
        return Job("hide", view.label, "evengraph.tasks.hiding", settings, {"view": view})

    @property
    def _protected(self) -> dict[str, AttributeTraits]:
        return {name: self.traits.attributes[name] for name in self.protect}


@cache
def builtin_datasets() -> dict[str, Declared[Dataset[Any]]]:
    return declared_under("evengraph.datasets.builtin", Dataset)


def plan_graphs(study: Study) -> list[PlannedGraph]:
    declared = with_plugins(builtin_datasets(), Dataset, study.plugins)
    names = [*declared, *study.dataset_variants, *study.custom_datasets]
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"The dataset id {name!r} is taken already. Choose another name.")
    graphs = []
    loaded: dict[str, Graph] = {}  # The variants of a user's graph may all read it alike.
    graph: Graph | None
    for name in study.datasets:
        if name not in names:
            raise InputError(unknown("dataset", name, names))
        variant = study.dataset_variants.get(name, Variant(base=name))
        where = f"dataset_variants.{name}"
        if spec := study.custom_datasets.get(variant.base):
            changed = spec.model_dump(exclude_unset=True) | variant.params
            job, graph = _custom(variant.base, CustomDataset.parse(changed, where), loaded)
            traits = Traits.of(graph)
        elif (own := declared.get(variant.base)) and is_plugin(own.source):
            job, graph = plugin_graph(own, own.value.params.parse(variant.params, where))
            traits = Traits.of(graph)
        else:
            (job, traits), graph = _builtin(variant, where, study), None
        design, protect = study.designs[name], _protected(name, traits, study)
        if traits.loops and design.tasks != ["rank"]:
            raise InputError(f"{where}: only the rank task takes self-loops. Use `tasks: [rank]`.")
        try:
            if design.hidden_share and design.classifier_sampler == "matched":
                raise InputError(
                    "`classifier_sampler: matched` would show the classifier the groups that "
                    "`hidden_share` hides."
                )
            design.check_attributes(traits, protect)
            obstacles = {task: TASKS[task].obstacle(design, traits, graph) for task in design.tasks}
        except InputError as error:
            raise InputError(f"For the dataset {name}: {error}") from None
        graphs.append(PlannedGraph(name, job, traits, protect, design, obstacles))
    return graphs


def check_available(file: str, study: Study) -> None:
    source, mirror = sources()[file], study.data_mirror
    if mirror and "://" not in mirror and not Path(mirror).expanduser().is_dir():
        raise InputError(f"data_mirror (or $EVENGRAPH_DATA) is {mirror}, which is not a folder.")
    if locate(source, study.data_mirror) or not local_copy(file).exists():
        require(source, study.data_mirror, study.download)


def _builtin(variant: Variant, where: str, study: Study) -> tuple[Job, Traits]:
    if variant.base not in builtin_datasets():
        bases = [*builtin_datasets(), *study.custom_datasets]
        raise InputError(f"{where}: {unknown('dataset', variant.base, bases)}")
    declared = builtin_datasets()[variant.base]
    dataset = declared.value
    params = dataset.params.parse(variant.params, where)
    for file in dataset.files:
        check_available(file, study)
    settings = {
        "id": dataset.id,
        "params": params.model_dump(mode="json"),
        "files": {file: file_version(file, study.data_mirror) for file in dataset.files},
    }
    job = Job("graph", dataset.id, declared.source, settings, downloads=dataset.files)
    return job, dataset.traits(params)


def _custom(name: str, spec: CustomDataset, loaded: dict[str, Graph]) -> tuple[Job, Graph]:
    reads = checksums(spec.paths)
    settings = {"custom": spec.model_dump(mode="json", exclude_defaults=True), "reads": reads}
    job = Job("graph", name, CUSTOM_LOADER, settings)
    if job.key not in loaded:
        stored = Path(job.path).exists()
        loaded[job.key] = load_product(job.path).value if stored else _read_custom(name, spec)
    return job, loaded[job.key]


def _read_custom(name: str, spec: CustomDataset) -> Graph:
    from evengraph.datasets.custom.load import load_custom

    try:
        return load_custom(spec)
    except InputError as error:
        raise InputError(f"custom_datasets.{name}: {error}") from None


def _protected(name: str, traits: Traits, study: Study) -> tuple[str, ...]:
    for_all = study.protect.get("*") if traits.attributes else None
    chosen = study.protect.get(name) or for_all or list(traits.attributes)[:1]
    for attribute in chosen:
        if attribute not in traits.attributes:
            problem = unknown("attribute", attribute, traits.attributes)
            raise InputError(f"protect, for the dataset {name}: {problem}")
    return tuple(chosen)
