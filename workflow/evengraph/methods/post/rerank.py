"""Merge the rankings of the pair types so that each prefix is as near a target as it can get."""

import math
from itertools import accumulate
from typing import Literal

import numpy as np
from pydantic import Field

from evengraph.arrays import Floats, Ints
from evengraph.columns import UNKNOWN
from evengraph.methods.declaration import Method, Protects, Span, Supports, Surveyed
from evengraph.methods.view import Scored
from evengraph.metrics.dyadic import pair_types
from evengraph.randomness import stream
from evengraph.settings import Settings
from evengraph.traits import side_of


class Params(Settings):
    strength: float = Field(
        1.0, ge=0, le=1, description="How far a pair moves from its old rank to its merged one."
    )
    target: Literal["edges", "candidates"] = Field(
        "edges", description="Follow the types' shares of the training edges, or of the pairs."
    )


def merged_order(types: Ints, target: Floats) -> Ints:
    """Given the types of ranked pairs, list their positions in the order of the greedy merge.

    Each step takes the best pair left of the type that brings the prefix nearest the target in KL
    divergence. The c-th pair of type t adds c ln c − (c − 1) ln(c − 1) − ln target[t] to the only
    sum that differs between the choices. That grows with c, so sorting by it is the merge.
    """
    from scipy.special import xlogy

    by_type = np.argsort(types, kind="stable")
    before = np.empty(len(types))
    before[by_type] = np.arange(len(types)) - np.searchsorted(types[by_type], types[by_type])
    with np.errstate(divide="ignore"):
        costs = xlogy(before + 1, before + 1) - xlogy(before, before) - np.log(target[types])
    # Rounded, so that equal costs tie and go to the better score.
    return np.argsort(costs.round(9), kind="stable")


def strictly_rising(values: Floats) -> Floats:
    """Part equal values by the least step, so that they can carry an order."""
    lifted = accumulate(values.tolist(), lambda last, v: max(v, math.nextafter(last, math.inf)))
    return np.fromiter(lifted, float)


def fit(scored: Scored, params: Params, seed: int) -> Floats:
    """The old scores are dealt out again by the new ranking, so the threshold accepts as many."""
    graph, groups = scored.view.graph, scored.view.groups
    scores = scored.scores.astype(float)
    if params.strength == 0:
        return scores
    types = pair_types(groups, np.vstack([graph.edges, scored.pairs]), side_of(graph, groups))
    of_edges, of_pairs = map(types.take, np.split(np.arange(len(types.codes)), [graph.n_edges]))
    counts = (of_edges if params.target == "edges" else of_pairs).sizes
    ranked = np.lexsort((stream(seed, "ties").random(len(scores)), -scores))
    places = np.flatnonzero(of_pairs.codes[ranked] != UNKNOWN)
    merged = np.argsort(merged_order(of_pairs.codes[ranked[places]], counts / max(counts.sum(), 1)))
    blended = params.strength * merged + (1 - params.strength) * np.arange(len(places))
    ranked[places] = ranked[places[np.argsort(blended, kind="stable")]]
    scores[ranked[::-1]] = strictly_rising(np.sort(scores))
    return scores


RERANK = Method(
    id="rerank",
    title="Greedy re-ranking by pair type",
    kind="post-scores",
    citation="After MORAL: Mattos et al., AAAI 2026",
    params=Params,
    fit=fit,
    supports=Supports(tasks=("link",), directed=True, bipartite=True),
    protects=Protects(many_groups=True, several=True, missing="Their pairs keep their ranks."),
    surveyed=Surveyed("Rerank", "Greedy merge of pair types, exposure", ("group",)),
    strength="strength",
    strength_span=Span(0.25, 1),
)
