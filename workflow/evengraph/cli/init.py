"""The `init` command."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from evengraph.cli.terminal import plain_errors
from evengraph.locations import PROJECT

COPIED = ("config/**/*.yaml", "profiles/slurm/*", "resources/example/*")


def init(folder: Annotated[Path, typer.Argument(help="Made if it is new.")] = Path()) -> None:
    """Start a study: copy the configs, the SLURM profile and example data. Nothing is replaced."""
    with plain_errors():
        for source in sorted(path for pattern in COPIED for path in PROJECT.glob(pattern)):
            target = folder / source.relative_to(PROJECT)
            if target.exists():
                typer.echo(f"Kept your {target}")
            else:
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, target)
    typer.echo(f"Edit {folder / 'config/config.yaml'}, then call `evengraph run` in that folder.")
