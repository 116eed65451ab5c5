"""Hide part of the protected attributes from the methods, and guess it back if asked to."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from evengraph.arrays import Bools, Floats
from evengraph.columns import UNKNOWN, Attribute, Categorical, Continuous
from evengraph.errors import InputError, unknown
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.randomness import stream
from evengraph.traits import lacks_value

PROPAGATION_STEPS = 40


@dataclass(frozen=True, eq=False, kw_only=True)
class Shown(View):
    """The training view as the methods get it. Measures use the view that it was made from."""

    hidden: Bools


def hide(
    view: View, seed: int, protect: list[str], share: float, groups: list[str], impute: bool
) -> Shown:
    graph = view.graph
    truth = [graph.attributes[name] for name in protect]
    hidden = choose_hidden(truth, share, groups, stream(seed, "hidden attributes"))
    shown = [_without(attribute, hidden) for attribute in truth]
    if impute:
        shown = [imputed(graph, attribute) for attribute in shown]
    graph = replace(graph, attributes=dict(zip(protect, shown, strict=True)))
    return Shown(**vars(replace(view, graph=graph)), hidden=hidden)


def choose_hidden(
    attributes: list[Attribute], share: float, groups: list[str], rng: np.random.Generator
) -> Bools:
    """A larger share hides the same nodes and more. Every group keeps one node that is shown."""
    eligible = np.any([attribute.known for attribute in attributes], axis=0)
    if groups and isinstance(first := attributes[0], Categorical):
        for name in sorted(set(groups) - set(first.names)):
            raise InputError(f"hidden_groups: {unknown('group', name, first.names)}")
        eligible = np.isin(first.codes, [first.names.index(name) for name in groups])
    count, order = round(share * eligible.sum()), rng.permutation(len(eligible))
    keepers = order[np.argsort(~eligible[order], kind="stable")][::-1]
    for attribute in attributes:
        kinds = attribute.strata if isinstance(attribute, Categorical) else attribute.known
        known = keepers[attribute.known[keepers]]
        eligible[known[np.unique(kinds[known], return_index=True)[1]]] = False
    hidden = np.zeros(len(eligible), dtype=bool)
    hidden[order[eligible[order]][:count]] = True
    return hidden


def imputed(graph: Graph, attribute: Attribute) -> Attribute:
    """Fill every gap. A node that no known value reaches gets the commonest group, or the mean."""
    known, gaps = attribute.known, lacks_value(graph, attribute)
    if isinstance(attribute, Categorical):
        members = attribute.codes[:, None] == np.arange(len(attribute.names))
        votes, by_size = propagated(graph, 1.0 * members, known), np.argsort(-attribute.sizes)
        guesses = by_size[votes[:, by_size].argmax(axis=1)]
        return replace(attribute, codes=np.where(gaps, guesses, attribute.codes))
    values = attribute.values
    sums, weights = propagated(graph, np.column_stack([np.nan_to_num(values), known]), known).T
    means = np.divide(sums, weights, out=np.full(len(sums), np.nanmean(values)), where=weights > 0)
    return replace(attribute, values=np.where(gaps, means, values))


def propagated(graph: Graph, values: Floats, known: Bools) -> Floats:
    """Feature propagation (Rossi et al. 2022): multiply by D^-½ A D^-½, reset the known rows."""
    scale = sparse.diags_array(graph.degrees.clip(1) ** -0.5)
    rows, values = (scale @ graph.links @ scale).tocsr()[~known], values.copy()
    for _ in range(PROPAGATION_STEPS):
        values[~known] = rows @ values
    return values


def _without(attribute: Attribute, hidden: Bools) -> Attribute:
    if isinstance(attribute, Continuous):
        return replace(attribute, values=np.where(hidden, np.nan, attribute.values))
    return replace(attribute, codes=np.where(hidden, UNKNOWN, attribute.codes))
