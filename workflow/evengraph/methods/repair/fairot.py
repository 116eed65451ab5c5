"""FairOT: move every group's adjacency rows onto one common distribution by optimal transport."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from pydantic import Field
from scipy import sparse

from evengraph.arrays import Floats, Ints
from evengraph.methods.declaration import (
    EMBEDDING_TASKS,
    Method,
    Protects,
    Situation,
    Span,
    Supports,
    Surveyed,
)
from evengraph.methods.view import View
from evengraph.randomness import stream
from evengraph.settings import Settings
from evengraph.traits import lacks_value

LAPLACIAN_NODES = 5_000
MOST_ENTRIES = 100_000_000

Part = tuple[Ints, Floats]
"""Some nodes of one group, and how much of each node belongs to the part."""


class Params(Settings):
    amount: float = Field(1.0, ge=0, le=1, description="How far rows move: 1 is the full repair.")
    eta: float = Field(0.0, ge=0, description="Weight of the Laplacian term; 0 is exact transport.")
    neighbours: int = Field(5, ge=1, description="Similar rows that the Laplacian term ties.")
    steps: int = Field(50, ge=1, description="Frank-Wolfe steps for the Laplacian term.")
    block_size: int = Field(5000, ge=2, le=20_000, description="Most nodes in one transport.")


def fit(view: View, params: Params, seed: int) -> View:
    graph, codes = view.graph, view.groups.codes
    rows, rng = graph.adjacency, stream(seed, "transport blocks")
    sides = graph.sides if graph.bipartite else graph.sides[:1]
    by_side = [[side[codes[side] == g] for g in np.unique(codes[side]) if g >= 0] for side in sides]
    shifts = [row_shifts(rows, members, params, rng) for members in by_side if len(members) > 1]
    shift = params.amount * sum(shifts, sparse.csr_array(rows.shape))
    if not graph.directed:
        # An edge is in the rows of both its ends, unless only one side's rows were repaired.
        shift = (shift + shift.T) / (1 if graph.bipartite and len(shifts) == 1 else 2)
        # The columns of known nodes' rows would otherwise move the rows of unknown ones.
        movable = sparse.diags_array(1.0 - lacks_value(graph, view.groups))
        shift = movable @ shift @ movable
    repaired = rows + shift
    # The authors drop weights under 0.5, which undoes most of the repair. Only rounding goes here.
    repaired.data[repaired.data < 1e-9 * graph.weights.min()] = 0
    return replace(view, graph=graph.with_adjacency(repaired), reweighted=True)


def row_shifts(
    rows: sparse.csr_array, members: list[Ints], params: Params, rng: np.random.Generator
) -> sparse.csr_array:
    """Return the repaired rows minus the original ones, which is 0 for nodes in no group."""
    sizes = np.array([len(group) for group in members])
    n_blocks = math.ceil(sizes.sum() / params.block_size)
    nodes, fractions, moved = [], [], []
    for block in zip(*(_cut(rng.permutation(group), n_blocks) for group in members), strict=True):
        nodes += [part_nodes for part_nodes, _ in block]
        fractions += [part_fractions for _, part_fractions in block]
        moved += _transport(rows, block, sizes / sizes.sum(), params)
    owners = np.concatenate(nodes)
    gather = sparse.csr_array(
        (np.concatenate(fractions), (owners, np.arange(len(owners)))), (rows.shape[0], len(owners))
    )
    return gather @ (sparse.vstack(moved, format="csr") - rows[owners])


def _cut(nodes: Ints, n_parts: int) -> Iterator[Part]:
    """Cut a group into parts of equal mass. A node on a boundary is shared."""
    starts = np.arange(len(nodes)) * n_parts
    for low in range(0, n_parts * len(nodes), len(nodes)):
        overlap = np.minimum(starts + n_parts, low + len(nodes)) - np.maximum(starts, low)
        yield nodes[overlap > 0], overlap[overlap > 0] / n_parts


def _transport(
    rows: sparse.csr_array, block: tuple[Part, ...], shares: Floats, params: Params
) -> list[sparse.csr_array]:
    """Return the repaired rows of each part of the block."""
    from evengraph.methods.parts import transport

    def plan_between(a: transport.Cloud, b: transport.Cloud, power: float) -> sparse.csr_array:
        cost = transport.squared_distances(a, b) ** power
        return transport.smooth_plan(a, b, cost, params.eta, params.neighbours, params.steps)

    clouds = [transport.Cloud(rows[nodes], mass / mass.sum()) for nodes, mass in block]
    if len(clouds) == 2:
        first, second = clouds
        plan = plan_between(first, second, power=0.5)
        return [
            shares[0] * first.points + shares[1] * transport.image(plan, second.points),
            shares[1] * second.points + shares[0] * transport.image(plan.T, first.points),
        ]
    centre, plans = transport.barycentre(clouds, shares)
    if params.eta > 0:
        plans = [plan_between(centre, cloud, power=1) for cloud in clouds]
    return [transport.image(plan.T, centre.points) for plan in plans]


def declines(situation: Situation, params: Params) -> str | None:
    traits = situation.traits
    if params.eta > 0 and traits.nodes > LAPLACIAN_NODES:
        return f"with eta > 0 is limited to {LAPLACIAN_NODES:,} nodes: use eta 0"
    groups = math.prod(attribute.groups or 1 for attribute in situation.protected.values())
    if min(groups**2 * traits.edges, traits.nodes**2) > MOST_ENTRIES:
        return f"would need over {MOST_ENTRIES:,} edges to mix {groups} groups: use fairdrop"
    return None


FAIROT = Method(
    id="fairot",
    title="FairOT",
    kind="repair",
    citation="Laclau, Redko, Choudhary and Largeron, AISTATS 2021",
    params=Params,
    fit=fit,
    supports=Supports(
        tasks=(*EMBEDDING_TASKS, "rank"), directed=True, bipartite=True, weights=True
    ),
    protects=Protects(many_groups=True, several=True, missing="Their rows stay as they are."),
    surveyed=Surveyed("FairOT", "Optimal transport, Laplacian term", ("individual", "group")),
    strength="amount",
    strength_span=Span(0.2, 1),
    declines=declines,
)
