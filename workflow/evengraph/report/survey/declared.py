"""What the methods declare about themselves, in the columns of the survey's Tables 1 and 4."""

from collections.abc import Iterable
from typing import Any, get_args

from evengraph.methods.declaration import Criterion, Method

STAGES = {
    "pre_processing": ("repair",),
    "in_training": ("fair",),
    "post_processing": ("post-embedding", "post-scores"),
}
GRAPHS = ("directed", "bipartite")
ATTRIBUTES = ("categorical", "many_groups", "continuous", "several")
CRITERIA = get_args(Criterion)


def declared_rows(methods: Iterable[Method[Any]]) -> list[dict[str, Any]]:
    """One row per surveyed method. Where it has several ids, a ✓ means that one of them has it."""
    by_name: dict[str, list[Method[Any]]] = {}
    for method in methods:
        if method.surveyed:
            by_name.setdefault(method.surveyed.name, []).append(method)
    return [_row(name, group) for name, group in by_name.items()]


def _row(name: str, methods: list[Method[Any]]) -> dict[str, Any]:
    surveyed = [method.surveyed for method in methods if method.surveyed]
    protects = [found for method in methods if (found := method.protection(method.params()))]
    row: dict[str, Any] = {
        "method": name,
        "ids": ", ".join(method.id for method in methods),
        "citation": methods[0].citation,
        "keywords": ", ".join(dict.fromkeys(entry.keywords for entry in surveyed)),
    }
    row |= {
        stage: any(method.kind in kinds for method in methods) for stage, kinds in STAGES.items()
    }
    row["directed"] = any(method.supports.directed for method in methods)
    row["bipartite"] = any(method.supports.bipartite for method in methods)
    row["categorical"] = True if protects else None
    for column in ATTRIBUTES[1:]:
        row[column] = any(getattr(found, column) for found in protects) if protects else None
    return row | {c: any(c in entry.criteria for entry in surveyed) for c in CRITERIA}
