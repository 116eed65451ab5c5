"""`evengraph check`."""

from collections import Counter
from typing import Annotated

import typer

from evengraph.cli.terminal import GATE_FAILED, plain_errors

COLOURS = {"ok": "green", "doubt": "yellow", "failed": "red"}


def check(file: Annotated[str, typer.Argument(help="A plug-in.", metavar="FILE")]) -> None:
    """Test a plug-in's methods, datasets and measures against the contract, on small graphs."""
    from evengraph.contract.verdicts import check_plugin

    counts: Counter[str] = Counter()
    with plain_errors(flags=False):
        for verdict in check_plugin(file):
            status = typer.style(f"{verdict.status:6}", fg=COLOURS[verdict.status])
            typer.echo(f"{status} {verdict.subject}: {verdict.rule} ({verdict.detail})")
            counts[verdict.status] += 1
    typer.echo(", ".join(f"{counts[status]} {status}" for status in COLOURS))
    if counts["failed"]:
        raise typer.Exit(GATE_FAILED)
