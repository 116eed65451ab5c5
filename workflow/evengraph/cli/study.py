"""The commands for studies: `run` and `list`."""

import subprocess
from typing import Annotated

import typer
from rich.console import Console
from rich.markup import escape
from rich.table import Table

from evengraph.cli.terminal import plain_errors
from evengraph.cli.workflow import snakemake_command


def run(context: typer.Context) -> None:
    """Run a study in the current folder. Options such as --configfile pass to Snakemake."""
    raise typer.Exit(subprocess.call(snakemake_command(*context.args)))


def list_choices(
    plugin: Annotated[
        list[str] | None, typer.Option(help="Include this file. Repeatable.", metavar="FILE")
    ] = None,
) -> None:
    """List the methods and datasets with their parameters, and the plug-ins' measures."""
    from evengraph.datasets.declaration import Dataset
    from evengraph.discovery import is_plugin
    from evengraph.metrics.declaration import Measure
    from evengraph.plugins import with_plugins
    from evengraph.study.graphs import builtin_datasets
    from evengraph.study.outside import study_methods

    methods = Table("Method", "Kind", "Tasks", "Parameters")
    datasets = Table("Dataset", "Title", "Attributes", "Parameters")
    measures = Table("Measure", "Title", "Tasks")
    with plain_errors(flags=False):
        for name, declared in study_methods(plugin or ()).items():
            method = declared.value
            tasks = ", ".join(method.supports.tasks)
            methods.add_row(name, method.kind, tasks, _defaults(method.params().model_dump()))
        for name, entry in with_plugins(builtin_datasets(), Dataset, plugin or ()).items():
            dataset, params = entry.value, entry.value.params()
            attributes = () if is_plugin(entry.source) else dataset.traits(params).attributes
            defaults = _defaults(params.model_dump())
            datasets.add_row(name, escape(dataset.title), ", ".join(attributes), defaults)
        for name, found in with_plugins({}, Measure, plugin or ()).items():
            measures.add_row(name, escape(found.value.title), ", ".join(found.value.tasks))
    Console().print(*(table for table in (methods, datasets, measures) if table.rows))


def _defaults(params: dict[str, object]) -> str:
    return escape(" ".join(f"{name}={value}" for name, value in params.items()))
