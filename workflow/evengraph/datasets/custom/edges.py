"""Read an edge table's ends and weights, deciding whether its first row is a header."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evengraph.arrays import Floats
from evengraph.datasets.custom.numbers import read_numbers
from evengraph.datasets.custom.read import read_table
from evengraph.datasets.custom.spec import CustomDataset
from evengraph.datasets.custom.spelling import fold
from evengraph.datasets.custom.table import Column, Table
from evengraph.errors import InputError

USUAL_HEADERS = (("source", "target"), ("from", "to"), ("src", "dst"))
ROW_NUMBERS = ("id", "index", "edge_id")


@dataclass(frozen=True, eq=False)
class EdgeList:
    source: Column
    target: Column
    weights: Floats | None
    notes: tuple[str, ...]


def read_edge_table(spec: CustomDataset) -> Table:
    return read_table(spec.edges, _named_columns(spec))


def read_edges(table: Table, spec: CustomDataset, listed: Sequence[Column | None]) -> EdgeList:
    """`listed` holds the ids of the node table, and on a two-sided graph of the item table."""
    notes = list(table.notes)
    may_have_titles = table.header_line is not None
    if may_have_titles:
        first_row = f"The first row of {table.path}, {', '.join(table.header[:3])!r},"
        is_header = spec.header if spec.header is not None else _has_header(table, spec, listed)
        if spec.header is None:
            notes.append(f"{first_row} was read as {'a header' if is_header else 'an edge'}.")
        table = table if is_header else table.without_header()
    if not len(table.cells):
        raise InputError(
            f"{table.path} has no edges below its header. Export it again, "
            "or set `header: false` if that row is an edge."
        )
    source, target = table.ids(spec.source, 0, "source"), table.ids(spec.target, 1, "target")
    if spec.header is None and may_have_titles:
        _refuse_more_headers(source, target)
    weight = table.column(spec.weight) if spec.weight else None
    positions = [column.position for column in (source, target, weight) if column]
    if len(set(positions)) < len(positions):
        raise InputError(
            f"{table.path}: the two ends and the weight need a column each. "
            f"Name them with `source`, `target` and `weight`, from: {', '.join(table.names)}."
        )
    if not (spec.source or spec.target):
        _refuse_ends_named_elsewhere(table, ordered=spec.directed or spec.bipartite)
        refuse_row_numbers(source, len(table.header) - bool(weight))
    if len(table.header) > len(positions):
        notes.append(
            f"Edges of {table.path} join its columns {source.name!r} and {target.name!r}, "
            + (f"weighted by {weight.name!r}." if weight else "without weights.")
        )
    return EdgeList(source, target, _weights(weight, spec) if weight else None, tuple(notes))


def _named_columns(spec: CustomDataset) -> list[str]:
    return [name for name in (spec.source, spec.target, spec.weight) if name]


def _has_header(table: Table, spec: CustomDataset, listed: Sequence[Column | None]) -> bool:
    named = _named_columns(spec)
    if any(not name.isdigit() for name in named) or len(table.header) < 2:
        return True
    numbered = table.without_header()
    ends = [
        numbered.column(name) if name else numbered.column_at(position)
        for position, name in enumerate((spec.source, spec.target))
    ]
    first = [end.text.iloc[0] for end in ends]
    if not all(first) or tuple(map(fold, first)) in USUAL_HEADERS:
        return True
    # Copies of the row don't count, since joined files repeat their header.
    differs = (ends[0].text != first[0]) | (ends[1].text != first[1])
    others = [end.text[differs] for end in ends]
    for side, node in enumerate(first):
        ids = listed[side if spec.bipartite else 0]
        places = ([others[side]] if spec.bipartite else others) + ([ids.text] if ids else [])
        if any((place == node).any() for place in places):
            return False
    if all(end.text.str.isdigit().all() for end in ends):
        raise InputError(
            f"{table.path}, {table.unit} {table.header_line}: {first[0]!r} and {first[1]!r} look "
            "like ids but occur in no other edge. Set `header: false` if this row is an edge, "
            "or `header: true` if it names the columns."
        )
    return True


def _refuse_more_headers(source: Column, target: Column) -> None:
    """Catch joined files, and a title that was taken for the header."""
    own = [(source.name, target.name)] if not source.name.isdigit() else []
    starts, ends = source.text.str.lower(), target.text.str.lower()
    for start, end in (*own, *USUAL_HEADERS):
        source.refuse(
            (starts == fold(start)) & (ends == fold(end)),
            "starts a second header. Keep one header, with nothing above it. "
            "If this row is an edge, set `header` to say whether the first row is a header.",
        )


def _refuse_ends_named_elsewhere(table: Table, ordered: bool) -> None:
    """The first two columns are the ends, which a header such as target,source contradicts."""
    usual = [names for names in USUAL_HEADERS if all(map(table.has, names))]
    first = tuple(map(fold, table.names[:2]))
    if usual and first not in usual and (ordered or first[::-1] not in usual):
        raise InputError(
            f"{table.path} begins with the columns {', '.join(table.names[:2])}, not "
            f"{', '.join(usual[0])}. Name the two ends with `source` and `target`."
        )


def refuse_row_numbers(first: Column, free_columns: int) -> None:
    """A table from a database starts with its own key, which may pass for a node's id."""
    if fold(first.name) in ROW_NUMBERS and free_columns > 2:
        raise InputError(
            f"{first.where} may number the rows, or be their first end. Call the two ends' "
            "columns source and target, or name them with `source` and `target`."
        )


def _weights(column: Column, spec: CustomDataset) -> Floats:
    fix = "Correct it, or remove `weight` to ignore the weights."
    weights = read_numbers(column, spec.decimal, fix)
    column.refuse(np.isnan(weights), f"is no weight. {fix}")
    column.refuse(weights < 0, f"is a negative weight. {fix}")
    return weights
