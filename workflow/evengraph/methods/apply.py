"""Run any method: give it only what it may see, and refuse what it must not return."""

from dataclasses import replace
from typing import Any

import numpy as np

from evengraph.errors import FitError
from evengraph.methods.declaration import Method
from evengraph.methods.fitted import Fitted
from evengraph.methods.view import View
from evengraph.randomness import stream
from evengraph.settings import Settings


def repair(
    method: Method[Any], params: Settings, view: View, protect: tuple[str, ...], seed: int
) -> View:
    repaired: View = method.fit(_as_seen_by(method, view, protect, seed), params, seed)
    if repaired.graph.n_edges == 0 or repaired.expected_graph().n_edges == 0:
        raise FitError(f"{method.id} left no edge in the graph. Use a weaker setting.")
    # The next method in the chain may protect attributes that this one was not shown.
    return replace(repaired, graph=replace(repaired.graph, attributes=view.graph.attributes))


def embed(
    method: Method[Any], params: Settings, view: View, protect: tuple[str, ...], seed: int
) -> Fitted:
    fitted: Fitted = method.fit(_as_seen_by(method, view, protect, seed), params, seed)
    own_answer = fitted.scorer if view.task == "link" else fitted.class_probabilities
    if fitted.embedding is None and own_answer is None:
        raise FitError(f"{method.id} gave neither an embedding nor its own predictions.")
    for rows in (fitted.embedding, fitted.class_probabilities):
        if rows is not None and (rows.ndim != 2 or len(rows) != view.graph.n_nodes):
            raise FitError(f"{method.id} must give one row per node, but gave shape {rows.shape}.")
        if rows is not None and not np.isfinite(rows).all():
            raise FitError(f"{method.id} gave values that are not finite.")
    return fitted


def _as_seen_by(method: Method[Any], view: View, protect: tuple[str, ...], seed: int) -> View:
    rng = stream(seed, "edges for the embedder")
    graph, survival = view.graph, view.survival
    if not method.supports.weights:
        if view.unit_weight is not None:
            graph = graph.keep_edges(rng.random(graph.n_edges) < graph.weights / view.unit_weight)
        graph = graph.unweighted()
    protect = protect if method.protects else ()
    graph = replace(graph, attributes={name: graph.attributes[name] for name in protect})
    seen = View(graph, view.task, protect, survival)
    return seen if method.supports.redraws else View(seen.draw(rng), view.task, protect)
