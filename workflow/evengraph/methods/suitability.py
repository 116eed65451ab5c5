"""Decide from declarations alone whether a method can run on a dataset."""

from collections.abc import Iterator
from typing import Any

from evengraph.methods.declaration import Method, Protects, Situation
from evengraph.methods.parts.params import GloveParams
from evengraph.settings import Settings


def why_unsupported(method: Method[Any], params: Settings, situation: Situation) -> str | None:
    reason = next(_objections(method, params, situation), None)
    return None if reason is None else f"{method.id} {reason}"


def _objections(method: Method[Any], params: Settings, situation: Situation) -> Iterator[str]:
    supports, traits = method.supports, situation.traits
    if situation.task not in supports.tasks:
        yield f"does not do the {situation.task} task"
    if traits.directed and not supports.directed:
        yield "needs an undirected graph"
    if traits.bipartite and not supports.bipartite:
        yield "does not run on two-sided graphs"
    if supports.features == "required" and traits.features == "none":
        yield "needs node features, and the dataset has none"
    uses_features = supports.features != "unused" and getattr(params, "features", True)
    if uses_features and traits.features == "incomplete":
        yield "needs every feature of every node, and some are missing"
    if protects := method.protection(params):
        yield from _attribute_objections(protects, situation)
    if method.declines and (reason := method.declines(situation, params)):
        yield reason


def _attribute_objections(protects: Protects, situation: Situation) -> Iterator[str]:
    if not situation.protected:
        yield "needs a sensitive attribute, and the dataset has none"
    if len(situation.protected) > 1 and not protects.several:
        yield "protects one attribute only"
    if len({attribute.side for attribute in situation.protected.values()} - {"all"}) > 1:
        yield "can't protect an attribute of users and one of items at once"
    for name, attribute in situation.protected.items():
        if name == situation.traits.target(situation.task):
            kind = "label" if situation.task == "node" else "outcome"
            yield f"would see the held-out {kind}s, since the protected {name!r} is the {kind}"
        if attribute.groups is None and not protects.continuous:
            yield f"needs groups, and {name!r} is continuous"
        if (attribute.groups or 0) > 2 and not protects.many_groups:
            yield f"needs two groups, and {name!r} has {attribute.groups}"
        if (attribute.missing or attribute.side != "all") and protects.missing is None:
            yield f"needs {name!r} for every node, and some lack it"


def items_only_declines(situation: Situation, params: GloveParams) -> str | None:
    if params.items_only and situation.task != "shilling":
        return "gives users no vector with `items_only`, which suits the shilling task only"
    return None


def needs_both_sides(situation: Situation, params: Settings) -> str | None:
    """The `declines` of a method that asks whether the two ends of a pair share a group."""
    if any(attribute.side != "all" for attribute in situation.protected.values()):
        return "needs the attribute at both ends of an edge, and only one side has it"
    return None
