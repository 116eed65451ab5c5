"""Run a study's methods on a whole graph, to embed it or to repair it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from evengraph.errors import InputError, unknown
from evengraph.graph import Graph
from evengraph.methods import apply
from evengraph.methods.declaration import Situation
from evengraph.methods.registry import all_methods
from evengraph.methods.suitability import why_unsupported
from evengraph.randomness import stream
from evengraph.study.chains import Chain, Chains, Step
from evengraph.study.config import Variant
from evengraph.study.in_process import fit_steps
from evengraph.tasks.whole_graph import whole_view
from evengraph.traits import Traits

TASK = "link"


def embed_graph(
    graph: Graph,
    method: str = "node2vec",
    *,
    params: Mapping[str, Any] | None = None,
    protect: Sequence[str] = (),
    seed: int = 0,
) -> pd.DataFrame:
    """Embed all edges with `[repair+]embedder[+post]`. A fair method protects the first attribute.

    Returns one row per node, indexed by id. On a two-sided graph the index is (side, id), so that
    `.loc["user"]` and `.loc["item"]` give the two tables.
    """
    chain = _chain(method, params or {})
    embedder, post = chain.embedder, chain.post
    if not embedder.embeds:
        raise InputError(f"{embedder.method.id} gives no embedding. Choose another method.")
    if post and post.method.kind != "post-embedding":
        raise InputError(f"{post.method.id} changes scores, not vectors. Remove it.")
    protected = _protected(graph, protect, chain.steps)
    fitted = fit_steps(chain.steps, whole_view(graph, TASK), protected, seed)[1]
    index = pd.Index(graph.ids, name="id")
    if graph.is_item is not None:
        sides = np.where(graph.is_item, "item", "user")
        index = pd.MultiIndex.from_arrays([sides, index], names=["side", "id"])
    return pd.DataFrame(fitted.vectors(), index=index).add_prefix("x")


def repair_graph(
    graph: Graph,
    method: str = "fairot",
    *,
    params: Mapping[str, Any] | None = None,
    protect: Sequence[str] = (),
    seed: int = 0,
) -> pd.DataFrame:
    """Return the repaired edges as source, target and weight. A random repair is drawn once."""
    repairs = {name: m for name, m in all_methods().items() if m.value.kind == "repair"}
    if method not in repairs:
        raise InputError(unknown("repair", method, repairs))
    declared = repairs[method]
    settings = declared.value.params.parse(params or {}, method)
    protected = _protected(graph, protect, [Step(declared.value, declared.source, settings)])
    view = apply.repair(declared.value, settings, whole_view(graph, TASK), protected, seed)
    repaired = view.draw(stream(seed, "repaired edges"))
    source, target = graph.ids[repaired.edges.T]
    return pd.DataFrame({"source": source, "target": target, "weight": repaired.weights})


def _chain(method: str, params: Mapping[str, Any]) -> Chain:
    # Resolved on its own first, so that a mistake in it is reported under its own name.
    Chains(all_methods(), {}).resolve(method)
    variants = {"params": Variant(base=method, params=dict(params))}
    try:
        return Chains(all_methods(), variants).resolve("params")
    except InputError as error:
        raise InputError(str(error).replace("variants.params", method)) from None


def _protected(graph: Graph, protect: Sequence[str], steps: Sequence[Step]) -> tuple[str, ...]:
    """Choose the attributes to protect, and refuse a method that can't run with them."""
    traits = Traits.of(graph)
    names = ([protect] if isinstance(protect, str) else protect) or list(graph.attributes)[:1]
    for name in names:
        if name not in graph.attributes:
            raise InputError(f"`protect`: {unknown('attribute', name, graph.attributes)}")
    situation = Situation(TASK, traits, {name: traits.attributes[name] for name in names})
    for step in steps:
        if reason := why_unsupported(step.method, step.params, situation):
            raise InputError(f"{reason}.")
    return tuple(situation.protected)
