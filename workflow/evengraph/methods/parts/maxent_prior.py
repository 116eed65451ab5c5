"""The maximum-entropy model of independent edges that has each node's observed degrees."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from evengraph.arrays import Floats, Ints
from evengraph.errors import FitError
from evengraph.graph import Graph

NEVER = -30.0
"""Stands for the multiplier −∞ of a node that has no edge into a stratum."""
TOLERANCE = 1e-3
"""Of an expected degree. A node linked to all that it could be has no exact, finite solution."""


@dataclass(frozen=True, eq=False)
class Prior:
    multipliers: Floats
    """A row per node, a column per stratum."""
    strata: Ints

    def logits(self, pairs: Ints) -> Floats:
        first, second = pairs.T
        # Look-ups in a flat array are several times quicker than by row and column.
        flat, width = self.multipliers.ravel(), self.multipliers.shape[1]
        ends = (first, second), (second, first)
        return np.add(*(flat[u * width + self.strata[v]] for u, v in ends))


def degree_prior(graph: Graph) -> Prior:
    return group_prior(graph, np.zeros(graph.n_nodes, dtype=int))


def node_terms(prior: Prior) -> Floats:
    """Of a degree prior: the a for which the logit of any possible pair is a[u] + a[v]."""
    return prior.multipliers.max(axis=1)


def group_prior(graph: Graph, groups: Ints) -> Prior:
    """Match every node's number of neighbours in every group, and on each side."""
    strata = graph.by_side(groups)
    membership = sparse.csr_array((np.ones(graph.n_nodes), (np.arange(graph.n_nodes), strata)))
    counts = (graph.links @ membership).toarray()
    multipliers = np.full(counts.shape, NEVER)
    members = [np.flatnonzero(strata == stratum) for stratum in range(counts.shape[1])]
    for g, h in combinations_with_replacement(range(len(members)), 2):
        ends = [
            (members[a][counts[members[a], b] > 0], b) for a, b in dict.fromkeys([(g, h), (h, g)])
        ]
        if len(ends[0][0]):
            solved = _solve_block([counts[nodes, column] for nodes, column in ends])
            for (nodes, column), values in zip(ends, solved, strict=True):
                multipliers[nodes, column] = values
    return Prior(multipliers, strata)


def _solve_block(degrees: list[Floats]) -> list[Floats]:
    """Solve for one group's edges within itself, or for those between two groups.

    Nodes of one side and degree share a multiplier, so there are only about √m unknowns.
    """
    classes = [np.unique(side, return_inverse=True, return_counts=True) for side in degrees]
    degree, size = (np.concatenate([found[part] for found in classes]) for part in (0, 2))
    side = np.repeat(np.arange(len(classes)), [len(found[0]) for found in classes])
    pairs = np.outer(size, size)
    pairs = pairs - np.diag(size) if len(classes) == 1 else pairs * (side[:, None] != side)
    scale = np.sqrt(size * degree)

    def dual(scaled: Floats) -> tuple[float, Floats]:
        a = scaled / scale
        logits = a[:, None] + a
        value = (pairs * np.logaddexp(0, logits)).sum() / 2 - (size * degree) @ a
        return value, ((pairs * expit(logits)).sum(axis=1) - size * degree) / scale

    start = scale * np.log(degree / np.sqrt(degrees[0].sum()))
    options = {"maxiter": 5000, "ftol": 0, "gtol": 1e-7}
    solution = minimize(dual, start, jac=True, method="L-BFGS-B", options=options)
    if (np.abs(solution.jac) * scale / size).max() > TOLERANCE:
        raise FitError("The maximum-entropy prior did not converge.")
    return [(solution.x / scale)[side == i][found[1]] for i, found in enumerate(classes)]
