"""The commands for studies: `run` and `list`."""

import os
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.markup import escape
from rich.table import Table

from evengraph.cli.terminal import plain_errors
from evengraph.cli.workflow import snakemake_command
from evengraph.study.config_files import check_config_files, configs_among


def run(context: typer.Context) -> None:
    """Run a study in the current folder. Options such as --configfile pass to Snakemake."""
    with plain_errors(flags=False):
        check_config_files([*configs_among(context.args)] or Path().glob("config/config.yaml"))
    command = snakemake_command(*context.args)
    # In this process's place, so that Ctrl-C and a kill reach Snakemake itself.
    os.execv(command[0], command)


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
