"""The flags that describe a user's graph, which are the keys of a custom dataset."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from evengraph.cli.terminal import plain_errors
from evengraph.errors import InputError

Keys = dict[str, Any]


def _flag(
    name: str, kind: Any, text: str, metavar: str | None = None, *names: str
) -> inspect.Parameter:
    option = typer.Option(*names, help=text, metavar=metavar, rich_help_panel="The graph")
    default = inspect.Parameter.empty if name == "edges" else False if kind is bool else None
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )


ONE, MANY = str | None, list[str] | None
FLAGS = [
    _flag("edges", str, "The edge list.", "FILE"),
    _flag("nodes", MANY, "The table of nodes, or of users.", "FILE"),
    _flag("items", ONE, "The table of items. Implies --bipartite.", "FILE"),
    _flag("sensitive", MANY, "A sensitive attribute. Repeatable.", "COLUMN"),
    _flag("continuous", MANY, "A sensitive attribute that is a quantity. Repeatable.", "COLUMN"),
    _flag("missing", MANY, "A marker of unknown values. Repeatable.", "TEXT"),
    _flag("label", ONE, "The true classes.", "COLUMN"),
    _flag("positive", ONE, "The favourable one of two classes.", "CLASS"),
    _flag("features", MANY, "What a method may learn from. Repeatable.", "COLUMN"),
    _flag("weight", ONE, "The edge weights.", "COLUMN"),
    _flag("directed", bool, "Edges run from source to target.", None, "--directed"),
    _flag("bipartite", bool, "Sources are users, and targets items.", None, "--bipartite"),
    _flag("source", ONE, "Where edges start. By default the first column.", "COLUMN"),
    _flag("target", ONE, "Where edges end. By default the second column.", "COLUMN"),
    _flag("id", ONE, "The ids of --nodes. By default the first column.", "COLUMN", "--id"),
    _flag("item_id", ONE, "The ids of --items. By default the first column.", "COLUMN"),
    _flag("header", bool | None, "Whether the edge list has a header."),
    _flag("decimal", ONE, "The decimal mark, where numbers read both ways.", "MARK"),
]


def with_graph_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Add the flags to a command, which receives those that were given as its first argument."""

    def with_flags(**given: Any) -> None:
        keys = {flag.name: given.pop(flag.name) for flag in FLAGS}
        with plain_errors():
            command(_as_keys(keys), **given)

    _, *own = inspect.signature(command).parameters.values()
    parameters = [*(p.replace(kind=p.KEYWORD_ONLY) for p in own), *FLAGS]
    with_flags.__name__, with_flags.__doc__ = command.__name__, command.__doc__
    with_flags.__annotations__ = {p.name: p.annotation for p in parameters}
    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return with_flags


def graph_files(keys: Keys) -> list[str]:
    return [keys[key] for key in ("edges", "nodes", "items") if key in keys]


def _as_keys(flags: Keys) -> Keys:
    # `--nodes N --sensitive COLUMN` may be repeated as a whole.
    tables = set(flags["nodes"] or [None])
    if len(tables) > 1:
        raise InputError("`nodes` names several files. Join them into one table.")
    flags |= {"nodes": tables.pop(), "bipartite": flags["bipartite"] or bool(flags["items"])}
    if flags["continuous"]:
        flags["sensitive"] = list(dict.fromkeys((flags["sensitive"] or []) + flags["continuous"]))
    return {key: value for key, value in flags.items() if value is not None}
