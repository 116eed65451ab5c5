"""CrossWalk: steps favour other groups, and nodes that are close to other groups."""

import numpy as np
from pydantic import Field
from scipy import sparse

from evengraph.arrays import Floats, Ints
from evengraph.graph import Graph
from evengraph.methods.declaration import Base, Method, Span, Surveyed
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.neighbour_groups import NeighbourGroups
from evengraph.methods.parts.params import WalkParams
from evengraph.methods.parts.walk_embedding import WALKS_PROTECT, WALKS_SUPPORT, embed_walks
from evengraph.methods.suitability import needs_both_sides
from evengraph.methods.view import View

CLOSENESS_FLOOR = 0.001
"""Keeps nodes deep inside their group reachable."""


class Params(WalkParams):
    alpha: float = Field(0.5, ge=0, le=1, description="Chance to leave the group, where one can.")
    exponent: float = Field(2.0, ge=0, le=50, description="Pull of nodes close to other groups.")
    horizon: int = Field(5, ge=1, le=100, description="Steps over which closeness is taken.")


def closeness(graph: Graph, strata: Ints, horizon: int) -> Floats:
    """The expected share of a plain walk's first steps that land outside its start's group.

    The authors estimate it from 1,000 walks per node; this is the exact value.
    """
    totals = graph.adjacency.sum(axis=1)
    step = sparse.diags_array(1 / np.where(totals > 0, totals, 1)) @ graph.adjacency
    own_group = np.eye(strata.max() + 1, dtype=bool)[strata]
    reached, outside = own_group.astype(float), np.zeros(graph.n_nodes)
    for _ in range(horizon):
        reached = step @ reached
        outside += reached.sum(axis=1, where=~own_group)
    return outside / horizon


def step_weights(graph: Graph, strata: Ints, pull: Floats, alpha: float) -> sparse.csr_array:
    arcs = NeighbourGroups(graph.adjacency, strata)
    stays = strata[arcs.starts] == strata[arcs.ends]
    can_stay = np.isin(arcs.starts, arcs.starts[stays])
    other_groups = arcs.groups_reached - can_stay
    leaves = np.select([other_groups == 0, ~can_stay], [0.0, 1.0], alpha)
    bundle_mass = np.where(stays, 1 - leaves, leaves / np.maximum(other_groups, 1))
    return arcs.share_out(bundle_mass, graph.adjacency.data * pull[arcs.ends])


def fit(view: View, params: Params, seed: int) -> Fitted:
    strata = view.groups.strata

    def weigh(graph: Graph) -> sparse.csr_array:
        pull = (CLOSENESS_FLOOR + closeness(graph, strata, params.horizon)) ** params.exponent
        return step_weights(graph, strata, pull, params.alpha)

    return embed_walks(view, params, seed, weigh)


CROSSWALK = Method(
    id="crosswalk",
    title="CrossWalk",
    kind="fair",
    citation="Khajehnejad et al., AAAI 2022",
    params=Params,
    fit=fit,
    supports=WALKS_SUPPORT,
    protects=WALKS_PROTECT,
    surveyed=Surveyed("CrossWalk", "Random walks across group borders", ("group",)),
    strength="alpha",
    strength_span=Span(0.1, 0.9),
    base=Base("node2vec"),
    declines=needs_both_sides,
)
