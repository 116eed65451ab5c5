"""Refuse, before any long work, an audit that would take hours or fill the memory."""

from evengraph.audit.options import AuditOptions
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.metrics.hop_distances import search_steps
from evengraph.traits import recommendable_attributes

MOST_PAIRS = 10**11
MOST_PRODUCTS = 10**13
MOST_STEPS = 2 * 10**10
MOST_SCORES = 20_000_000


def check_scores(graph: Graph, options: AuditOptions, embeddings: int, lists: int) -> None:
    """`lists` counts the embeddings and the tables of recommendations."""
    groups = sum(len(attribute.names) for attribute in recommendable_attributes(graph).values())
    _check(
        graph.n_nodes * groups * len(options.scored_lengths) * lists,
        MOST_SCORES,
        "group scores (nodes × groups × list lengths × embeddings)",
        "Use fewer `list_lengths`, attributes or embeddings.",
    )
    if embeddings:
        steps = search_steps(graph.links, max(options.hops, default=0))
        _check(steps, MOST_STEPS, "steps to find all neighbourhoods", "Use fewer `hops`.")


def check_ranking(graph: Graph, options: AuditOptions, dimensions: int = 1) -> None:
    if options.scored_lengths:
        pairs = min(len(graph.sides[0]), options.most_lists) * len(graph.sides[1])
        fix = (
            "Lower `most_lists`, leave the lists out with --no-lists (in Python, list_lengths=()), "
            "or audit your system's own with `recommendations`."
        )
        _check(pairs, MOST_PAIRS, "pairs to rank", fix)
        _check(pairs * dimensions, MOST_PRODUCTS, "products (pairs × dimensions)", fix)


def _check(count: float, limit: int, what: str, fix: str) -> None:
    if count > limit:
        raise InputError(f"This audit needs {count:,.0f} {what}; the limit is {limit:,}. {fix}")
