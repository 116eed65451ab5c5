"""LEACE: the least change to the vectors after which no linear model reads the attributes."""

import numpy as np
from pydantic import Field

from evengraph.arrays import Floats
from evengraph.columns import Attribute, Categorical, intersect
from evengraph.methods.declaration import Method, Protects, Span, Supports, Surveyed
from evengraph.methods.view import Embedded
from evengraph.settings import Settings
from evengraph.traits import side_of

ROUNDING = 1e-9
"""A direction this small beside the largest is rounding error."""


class Params(Settings):
    strength: float = Field(1.0, ge=0, le=1, description="Share of the erasure that is applied.")
    combinations: bool = Field(
        True, description="With several attributes, also erase each combination of their groups."
    )


def correlations(whitened: Floats, attribute: Attribute) -> Floats:
    """A row for each group, or one for a number, taken over the nodes whose value is known."""
    known = attribute.take(np.flatnonzero(attribute.known))
    rows = whitened[attribute.known]
    if isinstance(known, Categorical):
        sums = np.zeros((len(known.names), rows.shape[1]))
        np.add.at(sums, known.codes, rows - rows.sum(axis=0) / max(len(rows), 1))
        return sums / np.sqrt(known.sizes.clip(1))[:, None]
    if len(np.unique(known.values)) < 2:
        return np.zeros((1, rows.shape[1]))
    centred = known.values - known.values.mean()
    return (centred / np.linalg.norm(centred))[None] @ rows


def erase(vectors: Floats, attributes: list[Attribute]) -> Floats:
    """Whiten, project out the directions that covary with an attribute, and undo the whitening."""
    mean, spread = vectors.mean(axis=0), vectors.std(axis=0)
    # The result is the same on any scale, and on this one no column passes for rounding error.
    varies = np.ptp(vectors, axis=0) > 0
    scaled = np.divide(vectors - mean, spread, out=np.zeros_like(vectors), where=varies)
    whitened, sizes, axes = np.linalg.svd(scaled, full_matrices=False)
    used = sizes > ROUNDING * sizes[0]
    whitened, colouring = whitened[:, used], sizes[used, None] * axes[used]
    found = np.vstack([correlations(whitened, attribute) for attribute in attributes])
    _, strengths, directions = np.linalg.svd(found, full_matrices=False)
    directions = directions[strengths > ROUNDING]
    # As one map of the rows, so that equal vectors stay equal.
    removed = (axes[used].T / sizes[used]) @ directions.T @ (directions @ colouring)
    left = scaled - scaled @ removed
    # A classifier standardises its inputs, and would read the attribute from the rounding error.
    left[:, left.std(axis=0) < ROUNDING] = 0
    return mean + left * spread


def fit(embedded: Embedded, params: Params, seed: int) -> Floats:
    graph = embedded.view.graph
    attributes = [graph.attributes[name] for name in embedded.view.protect]
    sides, (users, items) = {side_of(graph, attribute) for attribute in attributes}, graph.sides
    # A side that doesn't carry the attribute has nothing to hide.
    nodes = np.arange(graph.n_nodes) if "all" in sides else users if "users" in sides else items
    categorical = [attribute for attribute in attributes if isinstance(attribute, Categorical)]
    if params.combinations and len(categorical) > 1:
        attributes.append(intersect(categorical))
    vectors = embedded.embedding.copy()
    erased = erase(vectors[nodes], [attribute.take(nodes) for attribute in attributes])
    vectors[nodes] = params.strength * erased + (1 - params.strength) * vectors[nodes]
    return vectors


LEACE = Method(
    id="leace",
    title="LEACE",
    kind="post-embedding",
    citation="Belrose et al., NeurIPS 2023",
    params=Params,
    fit=fit,
    supports=Supports(directed=True, bipartite=True, weights=True),
    protects=Protects(
        many_groups=True,
        continuous=True,
        several=True,
        missing="The map is learnt without their values, and applied to them too.",
    ),
    surveyed=Surveyed("LEACE", "Closed-form linear erasure", ("representation",)),
    strength="strength",
    strength_span=Span(0.25, 1),
)
