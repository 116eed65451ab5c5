"""FLIP's post-processing: invert the few predictions that lower the graph's modularity most."""

import numpy as np
from pydantic import Field

from evengraph.arrays import Floats, Ints
from evengraph.methods.declaration import Method, Protects, Span, Supports, Surveyed
from evengraph.methods.suitability import needs_both_sides
from evengraph.methods.view import Scored
from evengraph.metrics.modularity import EdgeTally
from evengraph.randomness import stream
from evengraph.settings import Settings


class Params(Settings):
    share: float = Field(0.03, ge=0, le=1, description="The most predictions to invert.")


def choose_inversions(scored: Scored, budget: int, rng: np.random.Generator) -> Ints:
    """An inversion's effect depends only on its pair's groups and on whether it adds an edge.

    So take the best such class, invert its pair that is nearest the threshold, and repeat.
    """
    groups, accepted = scored.view.groups, scored.scores >= scored.threshold
    tally = EdgeTally.of(np.vstack([scored.view.graph.edges, scored.pairs[accepted]]), groups)
    usable = rng.permutation(np.flatnonzero(groups.known[scored.pairs].all(axis=1)))
    usable = usable[np.argsort(np.abs(scored.scores - scored.threshold)[usable], kind="stable")]
    kinds = np.column_stack([np.sort(groups.codes[scored.pairs]), np.where(accepted, -1, 1)])
    classes, class_of, left = np.unique(
        kinds[usable], axis=0, return_inverse=True, return_counts=True
    )
    queue, ends = usable[np.argsort(class_of.ravel(), kind="stable")], np.cumsum(left)
    chosen: list[int] = []
    while len(chosen) < budget and left.any() and tally.edges > 1:
        outcomes = np.where(left > 0, tally.modularity_after(*classes.T), np.inf)
        best = outcomes.argmin()
        if outcomes[best] >= tally.modularity():
            break
        chosen.append(queue[ends[best] - left[best]])
        left[best] -= 1
        tally.change(*classes[best])
    return np.array(chosen, dtype=int)


def fit(scored: Scored, params: Params, seed: int) -> Floats:
    """An inverted score is mirrored in the threshold, so the other pairs keep their ranking."""
    budget = round(params.share * len(scored.pairs))
    chosen, threshold = choose_inversions(scored, budget, stream(seed, "ties")), scored.threshold
    scores, below = scored.scores.astype(float), np.nextafter(threshold, -np.inf)
    mirrored = 2 * threshold - scores[chosen]
    was_accepted = scores[chosen] >= threshold
    scores[chosen] = np.where(
        was_accepted, np.minimum(mirrored, below), np.maximum(mirrored, threshold)
    )
    return scores


FLIP_GREEDY = Method(
    id="flip-greedy",
    title="FLIP's greedy post-processing",
    kind="post-scores",
    citation="Masrour, Wilson, Yan, Tan and Esfahanian, AAAI 2020",
    params=Params,
    fit=fit,
    supports=Supports(tasks=("link",), directed=True, bipartite=True),
    protects=Protects(many_groups=True, several=True, missing="Their pairs are not inverted."),
    surveyed=Surveyed("FLIP", "modularity", ("group",)),
    strength="share",
    strength_span=Span(0.003, 0.3, log=True),
    declines=needs_both_sides,
)
