"""Draw block models in time linear in their edges, and features and labels to go with them."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np
from pydantic import Field

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical, Label
from evengraph.settings import Settings

LABEL = "outcome"
FEWEST_NODES = 50
MOST_NODES = 1_000_000


class Seeded(Settings):
    seed: int = Field(0, ge=0)
    """Chooses the graph. A study's seeds choose splits and training, on that one graph."""


def block_model_edges(sizes: Sequence[int], chances: Floats, rng: np.random.Generator) -> Ints:
    """Join each pair independently with its blocks' chance. Nodes are numbered block by block.

    NetworkX draws from the same distribution, but visits every pair.
    """
    starts = np.cumsum([0, *sizes])
    edges = []
    for a, b in combinations_with_replacement(range(len(sizes)), 2):
        cells = sizes[a] * sizes[b]
        chosen = rng.choice(cells, rng.binomial(cells, chances[a, b]), replace=False)
        pairs = np.column_stack(np.divmod(chosen, sizes[b])) + starts[[a, b]]
        # Within a block each pair has two cells, of which one decides.
        edges.append(pairs[pairs[:, 0] < pairs[:, 1]])
    return np.concatenate(edges)


def numbered_groups(codes: Ints) -> Categorical:
    return Categorical.of(map(str, codes.tolist()))


def features_and_label(advantage: Floats, rng: np.random.Generator) -> tuple[Floats, Label]:
    """Draw four features, and an outcome that is good for half of the nodes.

    The outcome depends on merit (features 0 and 1) and on `advantage`, from -1 to 1.
    Feature 2 is a noisy proxy for the advantage, and feature 3 is noise.
    """
    features = rng.normal(size=(len(advantage), 4))
    features[:, 2] += advantage
    merit = features[:, :2].sum(axis=1) / np.sqrt(2)
    score = merit + 0.7 * advantage + rng.normal(scale=0.5, size=len(advantage))
    outcomes = numbered_groups((score > np.median(score)).astype(int))
    return features, Label.from_classes(LABEL, outcomes, positive="1")
