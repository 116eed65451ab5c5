"""Run any method: give it only what it may see, and refuse what it must not return."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from evengraph.arrays import Floats
from evengraph.errors import FitError
from evengraph.graph import pair_keys
from evengraph.methods.declaration import Method
from evengraph.methods.fitted import Fitted
from evengraph.methods.view import Embedded, Scored, View
from evengraph.randomness import stream
from evengraph.settings import Settings

T = TypeVar("T")


def repair(
    method: Method[Any], params: Settings, view: View, protect: tuple[str, ...], seed: int
) -> View:
    repaired = _fit(method, _as_seen_by(method, params, view, protect, seed), params, seed, View)
    if repaired.graph.n_edges == 0 or repaired.expected_graph().n_edges == 0:
        raise FitError(f"{method.id} left no edge in the graph. Use a weaker setting.")
    # The next method in the chain may protect attributes that this one was not shown.
    return replace(repaired, graph=replace(repaired.graph, attributes=view.graph.attributes))


def embed(
    method: Method[Any], params: Settings, view: View, protect: tuple[str, ...], seed: int
) -> Fitted:
    fitted = _fit(method, _as_seen_by(method, params, view, protect, seed), params, seed, Fitted)
    own = {"link": fitted.scorer, "node": fitted.class_probabilities, "triple": fitted.triples}
    own |= dict.fromkeys(("regression", "influence"), fitted.node_values)
    if fitted.embedding is None and own.get(view.task) is None:
        raise FitError(f"{method.id} gave neither an embedding nor its own predictions.")
    values = None if fitted.node_values is None else fitted.node_values[:, None]
    for rows in (fitted.embedding, fitted.class_probabilities, values):
        if rows is not None:
            _check_rows(method, rows, view)
    return fitted


def adjust_embedding(
    method: Method[Any],
    params: Settings,
    view: View,
    protect: tuple[str, ...],
    seed: int,
    fitted: Fitted,
) -> Fitted:
    """The embedder's own predictions no longer apply, so the common classifier takes over."""
    seen = _as_seen_by(method, params, view, protect, seed)
    embedding = _fit(method, Embedded(seen, fitted.vectors()), params, seed, np.ndarray)
    _check_rows(method, embedding, view)
    return Fitted(embedding)


def adjust_scores(
    method: Method[Any], params: Settings, scored: Scored, protect: tuple[str, ...], seed: int
) -> Floats:
    # True edges come first, so the pairs' order would give the answers away.
    order = np.argsort(pair_keys(scored.pairs, scored.view.graph.n_nodes, ordered=True))
    seen = _as_seen_by(method, params, scored.view, protect, seed)
    given = Scored(seen, scored.pairs[order], scored.scores[order], scored.threshold)
    scores = _fit(method, given, params, seed, np.ndarray)
    if scores.shape != order.shape or not np.isfinite(scores).all():
        raise FitError(f"{method.id} must give one finite score per pair.")
    return scores[np.argsort(order)]


def _fit(method: Method[Any], given: object, params: Settings, seed: int, kind: type[T]) -> T:
    result = method.fit(given, params, seed)
    if not isinstance(result, kind):
        raise FitError(f"{method.id} must return {kind.__name__}, not {type(result).__name__}.")
    return result


def _check_rows(method: Method[Any], rows: Floats, view: View) -> None:
    if not isinstance(rows, np.ndarray):
        raise FitError(f"{method.id} must give a NumPy array, not {type(rows).__name__}.")
    if rows.ndim != 2 or len(rows) != view.graph.n_nodes:
        raise FitError(f"{method.id} must give one row per node, but gave shape {rows.shape}.")
    if not np.isfinite(rows).all():
        raise FitError(f"{method.id} gave values that are not finite.")


def _as_seen_by(
    method: Method[Any], params: Settings, view: View, protect: tuple[str, ...], seed: int
) -> View:
    rng = stream(seed, "edges for the embedder")
    graph = view.graph
    if not method.supports.weights:
        if view.reweighted:
            graph = graph.keep_edges(rng.random(graph.n_edges) < graph.weights)
        graph = graph.unweighted()
    if view.task != "regression":
        graph = replace(graph, outcome=None)
    protect = protect if method.protection(params) else ()
    graph = replace(graph, attributes={name: graph.attributes[name] for name in protect})
    seen = replace(view, graph=graph, protect=protect, reweighted=False)
    return seen if method.supports.redraws else replace(seen, graph=seen.draw(rng), survival=None)
