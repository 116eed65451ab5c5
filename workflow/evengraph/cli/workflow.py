"""Start Snakemake on the project's workflow, in the current folder."""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

import typer

from evengraph.cli.terminal import BAD_INPUT
from evengraph.locations import PROJECT


def snakemake_command(*options: str) -> list[str]:
    # Of a repeated option the last counts, so a user's own --cores wins.
    workflow = ["--snakefile", str(PROJECT / "Snakefile"), "--cores", "all"]
    return [sys.executable, "-m", "snakemake", *workflow, *options]


def build(targets: Sequence[str], config: Path, environment: Mapping[str, str] = {}) -> None:
    """Make these files only. Snakemake's output is shown if it fails."""
    done = subprocess.run(
        snakemake_command("--configfile", str(config), "--", *targets),
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode:
        typer.echo(done.stdout, err=True)
        raise typer.Exit(BAD_INPUT)
