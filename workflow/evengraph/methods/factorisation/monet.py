"""MONET: GloVe that keeps its vectors orthogonal to the attributes at every step of training.

That stops linear leakage only.
"""

import numpy as np
from pydantic import Field

from evengraph.arrays import Floats
from evengraph.columns import Attribute, Continuous
from evengraph.methods.declaration import Base, Method, Protects, Situation, Span, Surveyed
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import GloveParams
from evengraph.methods.parts.walk_embedding import WALKS_SUPPORT
from evengraph.methods.suitability import items_only_declines
from evengraph.methods.view import View

MOST_COLUMNS = 100


class Params(GloveParams):
    strength: float = Field(1.0, ge=0, le=1, description="λ: the share of the overlap removed.")
    standardise: bool = Field(
        True, description="Centre and scale the attributes. Otherwise, give each column length 1."
    )


def metadata(attribute: Attribute, standardise: bool = True) -> Floats:
    """Standardised over the known nodes if asked, and 0 for the others."""
    if isinstance(attribute, Continuous):
        columns = attribute.values[:, None]
    else:
        columns = (attribute.codes[:, None] == np.arange(len(attribute.names))).astype(float)
    known = columns[attribute.known]
    scaled = (columns - known.mean(axis=0)) / np.where(np.ptp(known, axis=0), known.std(axis=0), 1)
    return np.where(attribute.known[:, None], scaled if standardise else columns, 0)


def fit(view: View, params: Params, seed: int) -> Fitted:
    from scipy.linalg import orth

    from evengraph.methods.parts.glove_training import train_glove

    columns = np.hstack(
        [metadata(view.graph.attributes[name], params.standardise) for name in view.protect]
    )
    # An isolated node would otherwise be left with minus its group's mean, and nothing else.
    linked = (view.expected_graph().degrees > 0)[:, None]
    basis = np.ascontiguousarray(orth(columns * linked, rcond=1e-9) * linked)
    length = np.sqrt(len(basis)) if params.standardise else 1  # The first gives a variance of 1.
    return Fitted(train_glove(view, params, seed, basis, params.strength, length))


def declines(situation: Situation, params: Params) -> str | None:
    columns = sum(attribute.groups or 1 for attribute in situation.protected.values())
    if columns > MOST_COLUMNS:
        return f"takes at most {MOST_COLUMNS} groups, not {columns}"
    return items_only_declines(situation, params)


MONET = Method(
    id="monet",
    title="MONET",
    kind="fair",
    citation="Palowitch and Perozzi, ASONAM 2020",
    params=Params,
    fit=fit,
    supports=WALKS_SUPPORT,
    protects=Protects(
        many_groups=True,
        continuous=True,
        several=True,
        missing="Their vectors are not constrained.",
    ),
    surveyed=Surveyed("MONET", "GloVe, orthogonal to the attributes", ("representation",)),
    strength="strength",
    strength_span=Span(0.2, 1),
    base=Base("glove"),
    declines=declines,
)
