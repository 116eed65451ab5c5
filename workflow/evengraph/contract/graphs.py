"""Small graphs of every kind that a declaration can name."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np

from evengraph.arrays import Ints
from evengraph.columns import Categorical, Continuous, Label
from evengraph.graph import Graph

AWKWARD: dict[str, dict[str, Any]] = {
    "directed": {"directed": True},
    "weighted": {"weighted": True},
    "two-sided": {"bipartite": True},
    "users only": {"bipartite": "users"},
    "many groups": {"n_groups": 3},
    "continuous": {"continuous": True},
    "unknown values": {"unknown": 0.2},
}
"""Arguments of `random_graph`."""


def groups(letters: Iterable[str]) -> Categorical:
    """One letter per node, with ? for unknown."""
    return Categorical.of(None if letter == "?" else letter for letter in letters)


def small_graph(edges: Sequence[tuple[int, int]], letters: str, **options: Any) -> Graph:
    ids = np.arange(len(letters)).astype(str)
    return Graph.build(ids, np.array(edges), attributes={"s": groups(letters)}, **options)


def random_graph(
    n: int = 60,
    seed: int = 0,
    n_groups: int = 2,
    unknown: float = 0.0,
    continuous: bool = False,
    bipartite: bool | Literal["users"] = False,
    weighted: bool = False,
    **rest: Any,
) -> Graph:
    """Homophilous in `s`, with a second attribute `t`, features, a label and one isolated node."""
    rng = np.random.default_rng(seed)
    codes = np.arange(n) % n_groups
    chance = np.where(codes[:, None] == codes, 10.0 * n_groups, 3.0) / n
    linked = rng.random((n, n)) < chance
    is_item = np.arange(n) >= n // 2
    if bipartite:
        linked &= is_item[:, None] != is_item
    linked[-1] = linked[:, -1] = False
    edges = np.argwhere(linked if rest.get("directed") else np.triu(linked))
    hidden = rng.random(n) < unknown
    if bipartite == "users":
        hidden |= is_item

    def coded(values: Ints) -> Categorical:
        return Categorical.of(None if h else str(v) for h, v in zip(hidden, values, strict=True))

    values = Continuous(np.where(hidden, np.nan, codes + rng.random(n)))
    features = rng.normal(size=(n, 4)) + codes[:, None] * [1, 0, 0, 0]
    good = features[:, :2].sum(axis=1) > np.median(features[:, :2].sum(axis=1))
    return Graph.build(
        np.array([f"n{i}" for i in range(n)]),
        edges,
        weights=rng.integers(1, 5, len(edges)).astype(float) if weighted else None,
        is_item=is_item if bipartite else None,
        attributes={
            "s": values if continuous else coded(codes),
            "t": coded(rng.integers(2, size=n)),
        },
        features=features,
        label=Label.from_classes("y", Categorical.of(map(str, good)), positive="True"),
        relations=Categorical.of(map(str, edges.sum(axis=1) % 3)),
        **rest,
    )
