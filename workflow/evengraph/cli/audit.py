"""`evengraph audit`."""

import logging
from pathlib import Path
from typing import Annotated, Any

import typer

from evengraph.cli.graph_flags import Keys, graph_files, with_graph_flags
from evengraph.cli.terminal import GATE_FAILED, print_graph, print_section
from evengraph.errors import InputError, unknown

SHARED_KEYS = ("source", "target", "positive", "missing", "decimal")
progress = logging.getLogger("evengraph")


def _files(text: str) -> Any:
    return typer.Option(help=text, metavar="[NAME=]FILE", rich_help_panel="What to audit")


@with_graph_flags
def audit(
    keys: Keys,
    out: Annotated[Path, typer.Option(help="The folder for the page and the tables.")],
    embedding: Annotated[list[str] | None, _files("Vectors of nodes, or of users.")] = None,
    embedding_ids: Annotated[list[str] | None, _files("The ids of a .npy file's rows.")] = None,
    item_embedding: Annotated[list[str] | None, _files("Vectors of items.")] = None,
    item_embedding_ids: Annotated[list[str] | None, _files("The same for items.")] = None,
    recommendations: Annotated[list[str] | None, _files("Rows of user, item, rank.")] = None,
    pairs: Annotated[list[str] | None, _files("Rows of source, target, score, label.")] = None,
    predictions: Annotated[list[str] | None, _files("Rows of id, prediction, label.")] = None,
    test_edges: Annotated[
        str | None, typer.Option(help="Held-out edges, for recall and NDCG.", metavar="FILE")
    ] = None,
    fail_if: Annotated[
        list[str] | None,
        typer.Option(help="Exit with 3 if it holds: 'representation_bias>0.7'.", metavar="TEST"),
    ] = None,
    score: Annotated[
        str, typer.Option(help="How your system ranks: dot, cosine or distance.")
    ] = "dot",
    hops: Annotated[list[int] | None, typer.Option(help="Repeatable: 1, 2.", metavar="N")] = None,
    list_lengths: Annotated[
        list[int] | None, typer.Option(help="Repeatable: 5, 10, 15, 20, 25.", metavar="K")
    ] = None,
    top_k: Annotated[int | None, typer.Option(help="The length that is summarised: 10.")] = None,
    lists: Annotated[bool, typer.Option(help="Rank all pairs by each embedding.")] = True,
    most_lists: Annotated[int | None, typer.Option(help="More nodes are sampled: 25000.")] = None,
    threshold: Annotated[float | None, typer.Option(help="The lowest accepted score.")] = None,
    resamples: Annotated[int | None, typer.Option(help="For the intervals: 500.")] = None,
    permutations: Annotated[int | None, typer.Option(help="Shuffles of the groups: 19.")] = None,
    seed: int = 0,
    page: Annotated[bool, typer.Option(help="Write index.html besides the tables.")] = True,
) -> None:
    """Measure how unfair an embedding or ready-made predictions are, and to whom."""
    from evengraph import audit_graph, load_graph
    from evengraph.audit.gate import Gate
    from evengraph.audit.options import AuditOptions
    from evengraph.audit.result import output_files
    from evengraph.user_outputs import check_outputs

    conditions = [Gate.parse(text).text for text in fail_if or ()]
    given = {
        "score": score,
        "hops": hops,
        "list_lengths": list_lengths if lists else (),
        "top_k": top_k,
        "most_lists": most_lists,
        "threshold": threshold,
        "resamples": resamples,
        "permutations": permutations,
        "seed": seed,
    } | {key: keys.get(key) for key in SHARED_KEYS}
    options: Keys = {key: value for key, value in given.items() if value is not None}
    AuditOptions.parse(options, "audit")
    users, items = (
        _with_ids(embedding, embedding_ids),
        _with_ids(item_embedding, item_embedding_ids),
    )
    if len(users) == len(items) == 1:
        items = dict(zip(users, items.values(), strict=True))
    keys["bipartite"] |= bool(items)
    if predictions and "label" not in keys:
        keys.pop("positive", None)  # It then belongs to the predictions alone.
    named = embedding, embedding_ids, item_embedding, item_embedding_ids, recommendations, pairs
    files = [_split(text)[1] for texts in (*named, predictions) for text in texts or ()]
    check_outputs(output_files(out), [*graph_files(keys), *files, *filter(None, [test_edges])])

    progress.info("Reading the graph")
    graph = load_graph(**keys)
    result = audit_graph(
        graph,
        users,
        item_embeddings=items,
        recommendations=_by_name(recommendations),
        pairs=_by_name(pairs),
        predictions=_by_name(predictions),
        test_edges=test_edges,
        **options,
    )
    progress.info("Writing to %s", out)
    result.write(out, page=page)
    print_graph(graph, result.notes)
    print_section("Findings, with 95% intervals in brackets", result.findings)
    typer.echo(f"Open {out / 'index.html'}" if page else f"The tables are in {out}")
    if failures := result.failures(*conditions):
        print_section("Failed", failures)
        raise typer.Exit(GATE_FAILED)
    if conditions:
        typer.echo("Passed: no --fail-if condition holds.")


def _split(text: str) -> tuple[str | None, str]:
    """A file's own name may hold an equals sign, as in runs/dim=64.csv."""
    name, _, path = text.partition("=")
    named = name and path and "/" not in name and not Path(text).exists()
    return (name, path) if named else (None, text)


def _by_name(texts: list[str] | None) -> dict[str, str]:
    files: dict[str, str] = {}
    for name, path in map(_split, texts or ()):
        name = name or Path(path.removesuffix(".gz")).stem
        if name in files:
            raise InputError(f"Two inputs are named {name!r}. Name each, as in NAME={path}.")
        files[name] = path
    return files


def _with_ids(embeddings: list[str] | None, id_lists: list[str] | None) -> dict[str, Any]:
    """Pair each .npy file with its list of ids. A list without a name serves all the others."""
    from evengraph.datasets.custom.files import format_of

    files: dict[str, Any] = _by_name(embeddings)
    arrays = [name for name, path in files.items() if format_of(path) == ".npy"]
    lists = dict(map(_split, id_lists or ()))
    if len(lists) < len(id_lists or ()):
        raise InputError("Say which embedding each list of ids belongs to, as in NAME=FILE.")
    for name in lists:
        if not arrays or (name is not None and name not in arrays):
            problem = unknown(".npy embedding", name or "", arrays) if arrays else "There is none."
            raise InputError(f"A list of ids belongs to a .npy embedding. {problem}")
    for name in arrays:
        if ids := lists.get(name, lists.get(None)):
            files[name] = ids, files[name]
    return files
