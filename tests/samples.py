"""Small graphs, and a cell run in one process, for all tests."""

import numpy as np
from hypothesis import strategies as st

from evengraph.columns import Categorical, Continuous, Label
from evengraph.graph import Graph
from evengraph.methods.apply import embed, repair
from evengraph.methods.registry import all_methods
from evengraph.study.graphs import builtin_datasets
from evengraph.tasks.cell import Cell
from evengraph.tasks.link import hold_out as link_hold_out
from evengraph.tasks.link import measure as link_measure
from evengraph.tasks.link import predict as link_predict
from evengraph.tasks.link import split as link_split
from evengraph.tasks.node import hold_out as node_hold_out
from evengraph.tasks.node import measure as node_measure
from evengraph.tasks.node import predict as node_predict
from evengraph.tasks.node import split as node_split

METHODS = {name: declared.value for name, declared in all_methods().items()}
EDGE_SHARES = [0.7, 0.1, 0.1, 0.1]
LABEL_SHARES = [0.5, 0.25, 0.25]
SAMPLERS = ["degree", "hard", "matched"]
QUICK = {"dim": 16, "walks_per_node": 5, "walk_length": 20, "window": 5}


def groups(letters):
    """One letter per node, with ? for unknown."""
    return Categorical.of(None if letter == "?" else letter for letter in letters)


def small_graph(edges, letters, **options):
    ids = np.arange(len(letters)).astype(str)
    return Graph.build(ids, np.array(edges), attributes={"s": groups(letters)}, **options)


def random_graph(
    n=60, seed=0, n_groups=2, unknown=0.0, continuous=False, bipartite=False, weighted=False, **rest
):
    """Homophilous in `s`, with a second attribute `t`, features, a label and one isolated node."""
    rng = np.random.default_rng(seed)
    codes = np.arange(n) % n_groups
    chance = np.where(codes[:, None] == codes, 10.0 * n_groups, 3.0) / n
    linked = rng.random((n, n)) < chance
    is_item = np.arange(n) >= n // 2 if bipartite else None
    if bipartite:
        linked &= is_item[:, None] != is_item
    linked[-1] = linked[:, -1] = False
    edges = np.argwhere(linked if rest.get("directed") else np.triu(linked))
    hidden = rng.random(n) < unknown
    if bipartite == "users":
        hidden |= is_item

    def coded(values):
        return Categorical.of(None if h else str(v) for h, v in zip(hidden, values, strict=True))

    values = Continuous(np.where(hidden, np.nan, codes + rng.random(n)))
    features = rng.normal(size=(n, 4)) + codes[:, None] * [1, 0, 0, 0]
    good = features[:, :2].sum(axis=1) > np.median(features[:, :2].sum(axis=1))
    return Graph.build(
        np.array([f"n{i}" for i in range(n)]),
        edges,
        weights=rng.integers(1, 5, len(edges)) if weighted else None,
        is_item=is_item,
        attributes={
            "s": values if continuous else coded(codes),
            "t": coded(rng.integers(2, size=n)),
        },
        features=features,
        label=Label.from_classes("y", Categorical.of(map(str, good)), positive="True"),
        **rest,
    )


any_graph = st.builds(
    random_graph,
    n=st.integers(50, 80),
    seed=st.integers(0, 999),
    n_groups=st.integers(2, 3),
    unknown=st.sampled_from([0, 0.2]),
    weighted=st.booleans(),
    directed=st.booleans(),
) | st.builds(random_graph, seed=st.integers(0, 999), bipartite=st.sampled_from([True, "users"]))


def builtin(name, mirror=None, **params):
    dataset = builtin_datasets()[name].value
    return dataset.read({file: mirror / file for file in dataset.files}, dataset.params(**params))


def quick_params(method, **params):
    quick = {key: value for key, value in QUICK.items() if key in method.params.model_fields}
    return method.params(**quick | params)


def fit_chain(chain, view, protect, seed=0, **params):
    """Return the repaired view and the fit. `params` go to the embedder."""
    *repairs, embedder = (METHODS[name] for name in chain.split("+"))
    for method in repairs:
        view = repair(method, quick_params(method), view, protect, seed)
    return view, embed(embedder, quick_params(embedder, **params), view, protect, seed)


def split_graph(graph, task, seed=0, protect=None):
    if task == "node":
        view = node_split.split(graph, seed, LABEL_SHARES)
        return view, node_hold_out.hold_out(graph, view, seed, LABEL_SHARES)
    view, protect = (
        link_split.split(graph, seed, EDGE_SHARES),
        protect or list(graph.attributes)[:1],
    )
    return view, link_hold_out.hold_out(graph, view, seed, EDGE_SHARES, SAMPLERS, protect)


def run_cell(graph, chain, task="link", seed=0, permutations=0, **params):
    """Return the cell's values and its notes, by metric or by (attribute, metric)."""
    view, held_out = split_graph(graph, task, seed)
    repaired, fitted = fit_chain(chain, view, tuple(graph.attributes)[:1], seed, **params)
    predict, measure = (
        (link_predict, link_measure) if task == "link" else (node_predict, node_measure)
    )
    cell = Cell(view.graph, repaired.expected_graph(), fitted.embedding, seed, 10, permutations)
    return by_name(measure.measure(cell, held_out, predict.predict(fitted, held_out)))


def by_name(sheet):
    keys = [
        metric if attribute is None else (attribute, metric)
        for attribute, metric, *_ in sheet.values
    ]
    assert len(set(keys)) == len(keys)
    values, notes = zip(*(row[2:] for row in sheet.values), strict=True)
    return dict(zip(keys, values, strict=True)), dict(zip(keys, notes, strict=True))


# The worked example that several measures share.
G = small_graph([(0, 1), (0, 2), (1, 2), (2, 3), (3, 4)], "aaabb")
Z = np.array([(2, 0), (1, 1), (1, 0), (0, 1), (1, 3)], dtype=float)
