"""`evengraph embed` and `evengraph repair`."""

import json
import logging
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from evengraph.cli.graph_flags import Keys, graph_files, with_graph_flags
from evengraph.cli.terminal import print_graph
from evengraph.errors import InputError

if TYPE_CHECKING:
    from evengraph.graph import Graph

Out = Annotated[Path, typer.Option(help="A .csv, .csv.gz or .parquet file.")]
Params = Annotated[
    list[str] | None, typer.Option(help="As in dim=64. Repeatable.", metavar="NAME=VALUE")
]
Protect = Annotated[
    list[str] | None, typer.Option(help="By default the first --sensitive.", metavar="COLUMN")
]
Seed = Annotated[int, typer.Option(min=0)]
progress = logging.getLogger("evengraph")


@with_graph_flags
def embed(
    keys: Keys,
    out: Out,
    item_out: Annotated[
        Path | None, typer.Option(help="For the items. Implies --bipartite.")
    ] = None,
    method: Annotated[str, typer.Option(help="As in fairwalk or fairot+svd+leace.")] = "node2vec",
    param: Params = None,
    protect: Protect = None,
    seed: Seed = 0,
) -> None:
    """Write an embedding of the whole graph, by any method of `evengraph list`."""
    from evengraph import embed_graph
    from evengraph.user_outputs import write_data

    if keys["bipartite"] and item_out is None:
        raise InputError("Users and items get a file each. Name the second with `item_out`.")
    keys["bipartite"] |= item_out is not None
    params, outputs = _parse(param), [out, item_out] if item_out else [out]
    graph = _load(keys, outputs)
    progress.info("Fitting %s", method)
    vectors = embed_graph(graph, method, params=params, protect=protect or (), seed=seed)
    tables = [vectors.loc["user"], vectors.loc["item"]] if item_out else [vectors]
    for table, path in zip(tables, outputs, strict=True):
        write_data(table.reset_index(), path)
        typer.echo(f"Wrote {len(table):,} vectors of {table.shape[1]} numbers to {path}")


@with_graph_flags
def repair(
    keys: Keys,
    out: Out,
    method: Annotated[str, typer.Option(help="fairot, fairdrop or inform-graph.")] = "fairot",
    param: Params = None,
    protect: Protect = None,
    seed: Seed = 0,
) -> None:
    """Write a repaired edge list, with the columns source, target and weight."""
    from evengraph import repair_graph
    from evengraph.user_outputs import write_data

    params = _parse(param)
    graph = _load(keys, [out])
    progress.info("Fitting %s", method)
    edges = repair_graph(graph, method, params=params, protect=protect or (), seed=seed)
    write_data(edges, out)
    sources, targets = set(edges["source"]), set(edges["target"])
    linked = len(sources) + len(targets) if graph.bipartite else len(sources | targets)
    typer.echo(f"Wrote {len(edges):,} edges to {out}. Read them with --weight weight.")
    if linked < graph.n_nodes:
        typer.echo(f"Nodes with no edge in it: {graph.n_nodes - linked:,}.")


def _load(keys: Keys, outputs: list[Path]) -> "Graph":
    from evengraph import load_graph
    from evengraph.user_outputs import check_data_format, check_outputs

    check_outputs(outputs, graph_files(keys))
    for path in outputs:
        check_data_format(path)
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise InputError("`out` and `item_out` are the same file. Choose two.")
    graph = load_graph(**keys)
    print_graph(graph, graph.notes)
    return graph


def _parse(texts: list[str] | None) -> dict[str, Any]:
    params: dict[str, Any] = {}
    for text in texts or ():
        name, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"`param` takes NAME=VALUE, as in dim=64, not {text!r}.")
        params[name] = value
        with suppress(ValueError):  # Anything but a number, a list, true, false or null is text.
            params[name] = json.loads(value)
    return params
