"""The commands for studies: `run` and `list`."""

import subprocess
import sys

import typer
from rich.console import Console
from rich.markup import escape
from rich.table import Table

from evengraph.locations import PROJECT


def run(context: typer.Context) -> None:
    """Run a study in the current folder. Options such as --configfile pass to Snakemake."""
    workflow = ["--snakefile", str(PROJECT / "Snakefile"), "--cores", "all"]
    # Of a repeated option the last counts, so a user's own --cores wins.
    raise typer.Exit(subprocess.call([sys.executable, "-m", "snakemake", *workflow, *context.args]))


def list_choices() -> None:
    """List the methods and datasets, with their parameters."""
    from evengraph.methods.registry import all_methods
    from evengraph.study.graphs import builtin_datasets

    methods, datasets = (
        Table("Method", "Kind", "Tasks", "Parameters"),
        Table("Dataset", "Title", "Attributes", "Parameters"),
    )
    for name, declared in all_methods().items():
        method = declared.value
        tasks = ", ".join(method.supports.tasks)
        methods.add_row(name, method.kind, tasks, _defaults(method.params().model_dump()))
    for name, entry in builtin_datasets().items():
        dataset, params = entry.value, entry.value.params()
        attributes = ", ".join(dataset.traits(params).attributes)
        datasets.add_row(name, dataset.title, attributes, _defaults(params.model_dump()))
    Console().print(methods, datasets)


def _defaults(params: dict[str, object]) -> str:
    return escape(" ".join(f"{name}={value}" for name, value in params.items()))
