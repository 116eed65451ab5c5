"""Small graphs, and a cell run in one process, for all tests."""

from dataclasses import replace
from importlib import import_module

import numpy as np
from hypothesis import strategies as st

from evengraph.columns import Categorical, Continuous, Label
from evengraph.graph import Graph
from evengraph.methods.apply import adjust_embedding, embed, repair
from evengraph.methods.registry import all_methods
from evengraph.study.graphs import builtin_datasets
from evengraph.tasks.cell import Cell
from evengraph.tasks.link.adjust import adjust_predictions

METHODS = {name: declared.value for name, declared in all_methods().items()}
EDGE_SHARES = [0.7, 0.1, 0.1, 0.1]
LABEL_SHARES = [0.5, 0.25, 0.25]
SAMPLERS = ["degree", "hard", "matched"]
QUICK = {"dim": 16, "walks_per_node": 5, "walk_length": 20, "window": 5, "subsample": 1}
QUICK_LIMITS = {"epochs": 8, "steps": 8, "samples": 20_000, "fair_steps": 2, "partners": 10}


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
        relations=Categorical.of(map(str, edges.sum(axis=1) % 3)),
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
    """The method's parameters with a small budget."""
    defaults = method.params().model_dump()
    quick = {key: value for key, value in QUICK.items() if key in defaults}
    for key, most in QUICK_LIMITS.items():
        if key in defaults:
            quick[key] = min(defaults[key] or most, most)
    return method.params(**quick | params)


def fit_chain(chain, view, protect, seed=0, **params):
    """Return the repaired view and the fit. `params` go to the embedder."""
    repaired, fitted = view, None
    for method in (METHODS[name] for name in chain.split("+")):
        if method.kind == "repair":
            repaired = repair(method, quick_params(method), view, protect, seed)
        elif method.kind == "post-embedding":
            fitted = adjust_embedding(method, quick_params(method), view, protect, seed, fitted)
        elif method.kind != "post-scores":
            fitted = embed(method, quick_params(method, **params), repaired, protect, seed)
    return repaired, fitted


def stage(task, name):
    return getattr(import_module(f"evengraph.tasks.{task}.{name}"), name)


def split_graph(graph, task, seed=0):
    shares = {"link": [EDGE_SHARES], "triple": [EDGE_SHARES], "node": [LABEL_SHARES]}.get(task, [])
    more = {"link": [SAMPLERS, list(graph.attributes)[:1]], "cluster": [4]}.get(task, [])
    view = stage(task, "split")(graph, seed, *shares)
    return view, stage(task, "hold_out")(graph, view, seed, *shares, *more)


def predict_chain(chain, graph, task, seed=0, protect=None, **params):
    """Return the Cell to measure, what was held out, and the predictions."""
    (view, held_out), protect = (
        split_graph(graph, task, seed),
        protect or tuple(graph.attributes)[:1],
    )
    repaired, fitted = fit_chain(chain, view, protect, seed, **params)
    predictions, last = stage(task, "predict")(fitted, held_out), METHODS[chain.split("+")[-1]]
    if last.kind == "post-scores":
        predictions = adjust_predictions(
            last, last.params(), view, protect, seed, held_out, predictions
        )
    return Cell(view.graph, repaired.expected_graph(), fitted, seed, 10, 0), held_out, predictions


def run_cell(graph, chain, task="link", seed=0, permutations=0, **params):
    """Return the cell's values and its notes, by metric or by (attribute, metric)."""
    cell, held_out, predictions = predict_chain(chain, graph, task, seed, **params)
    return by_name(
        stage(task, "measure")(replace(cell, permutations=permutations), held_out, predictions)
    )


def defaults(name, **params):
    """Parameters that undo the small budget."""
    return METHODS[name].params(**params).model_dump()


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
