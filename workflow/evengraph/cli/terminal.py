"""What the commands on users' files print, and the statuses that they exit with."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from evengraph.errors import EvengraphError

if TYPE_CHECKING:
    from evengraph.graph import Graph

BAD_INPUT, GATE_FAILED = 2, 3
_KEY = re.compile(r"`([a-z_]+)(?:: ([^`]+))?`")


@contextmanager
def plain_errors(flags: bool = True) -> Iterator[None]:
    """Show progress, and end a failure with one message in place of a traceback."""
    logger, handler = logging.getLogger("evengraph"), logging.StreamHandler()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    except (EvengraphError, OSError) as error:
        typer.echo(f"Error: {with_flags(str(error)) if flags else error}", err=True)
        raise typer.Exit(BAD_INPUT) from None
    finally:
        logger.removeHandler(handler)


def with_flags(message: str) -> str:
    """Messages name a config's keys, which here are flags: `header: false` is --no-header."""

    def flag(key: re.Match[str]) -> str:
        name, value = key[1].replace("_", "-"), key[2]
        if value in (None, "true", "false"):
            return f"--no-{name}" if value == "false" else f"--{name}"
        return f"--{name} {value}"

    return _KEY.sub(flag, message.removeprefix("load_graph: "))


def print_section(title: str, lines: Iterable[str]) -> None:
    typer.secho(title, bold=True)
    for line in lines:
        typer.echo(f"- {line}")


def print_graph(graph: "Graph", notes: Iterable[str]) -> None:
    size = f"Read {graph.n_nodes:,} nodes and {graph.n_edges:,} edges"
    print_section(size, map(with_flags, notes))
