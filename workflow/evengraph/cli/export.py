"""`evengraph export`."""

from pathlib import Path
from typing import Annotated

import typer

from evengraph.cli.terminal import plain_errors
from evengraph.cli.workflow import build
from evengraph.locations import EXPORTS


def export(
    configfile: Annotated[Path, typer.Option(exists=True, dir_okay=False, help="The study.")],
    out: Annotated[Path, typer.Option(help="The `folder` of the external method.")] = Path(EXPORTS),
    pairs: Annotated[
        bool, typer.Option("--pairs", help="Also list the pairs that link scores are needed for.")
    ] = False,
) -> None:
    """Write a study's training views as plain files, for a method that lives elsewhere."""
    from snakemake.common.configfile import load_configfile
    from snakemake_interface_common.exceptions import WorkflowError

    from evengraph.errors import InputError
    from evengraph.study.exports import plan_exports
    from evengraph.study.plan import Plan

    # Messages about a config name its keys, which are no flags here.
    with plain_errors(flags=False):
        try:
            config = load_configfile(configfile)
        except WorkflowError as error:
            raise InputError(f"{configfile}: {error}") from None
        exports = plan_exports(Plan(config), pairs)
        needed = dict.fromkeys(job.path for each in exports for job in each.jobs)
        if missing := [path for path in needed if not Path(path).exists()]:
            typer.echo("Making the splits.", err=True)
            build(missing, configfile)
        for each in exports:
            typer.echo(each.write(out))
