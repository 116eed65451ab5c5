"""InFoRM on the graph: reweight existing edges so that the plain model's result is less biased.

It minimises ‖Ã − A‖² + α·bias by gradient steps. The task chooses the model, as for inform-model.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from pydantic import Field
from scipy import sparse

from evengraph.arrays import Floats
from evengraph.graph import largest_component
from evengraph.methods.declaration import Method, Situation, Span, Supports
from evengraph.methods.parts.inform import CITATION, SURVEYED, TASKS, line_declines, node_similarity
from evengraph.methods.parts.params import DAMPING, MODES, Damping, Similarity, Tolerance
from evengraph.methods.view import View
from evengraph.metrics.similarity import laplacian, normalised
from evengraph.settings import Settings

SPECTRAL_NODES = 10_000
Gradient = Callable[[sparse.csr_array], Floats]
"""Of the bias, for each entry of a symmetric matrix, moving together with its mirror image."""


class Params(Settings):
    strength: float = Field(1.0, ge=0, description="Scales the model's α; 0 changes nothing.")
    similarity: Similarity = "jaccard"
    steps: int | None = Field(None, ge=1, description="By default 20 for clusters, else 100.")
    damping: Damping = DAMPING
    tolerance: Tolerance = None
    modes: int = Field(MODES, ge=1, description="Eigenvectors that the clustering will use.")


def pagerank_gradient(
    steps: sparse.csr_array, pull: sparse.csr_array, damping: float, tolerance: float | None = None
) -> Floats:
    from evengraph.methods.parts.ranks import pagerank

    ranks, (i, j) = pagerank(steps, damping, tolerance=tolerance), steps.tocoo().coords
    adjoint = pagerank(steps, damping, teleport=pull @ ranks, tolerance=tolerance) / (1 - damping)
    return 2 * damping * (adjoint[i] * ranks[j] + adjoint[j] * ranks[i])


class SpectralGradient:
    """For a connected graph. Each call starts its solver from the last one's eigenvectors."""

    def __init__(self, pull: sparse.csr_array, modes: int) -> None:
        self.pull, self.modes = pull, min(modes, pull.shape[0])
        self.vectors: Floats | None = None

    def __call__(self, adjacency: sparse.csr_array) -> Floats:
        from evengraph.methods.parts.spectra import lowest_modes

        matrix, (i, j) = laplacian(adjacency), adjacency.tocoo().coords
        values, self.vectors = lowest_modes(matrix, self.modes, self.vectors)
        gradient = np.zeros(len(i))
        # The first mode is constant, and has no bias.
        for value, vector in zip(values[1:], self.vectors.T[1:], strict=True):
            response = _response(matrix, value, self.vectors, self.pull @ vector)
            gradient -= 2 * (response[i] - response[j]) * (vector[i] - vector[j])
        return gradient


def _response(matrix: sparse.csr_array, value: float, modes: Floats, force: Floats) -> Floats:
    """Solve (L − λI) x = force outside the span of the modes, where it is positive definite."""
    from evengraph.methods.parts.linear_systems import solve

    def outside(x: Floats) -> Floats:
        return x - modes @ (modes.T @ x)

    diagonal = matrix.diagonal()
    return solve(
        lambda x: outside(matrix @ x - value * x),
        outside(force),
        lambda x: outside(x / diagonal),
        1e-6,
    )


def line_gradient(adjacency: sparse.csr_array, pull: sparse.csr_array) -> Floats:
    """LINE's dot products are replaced by the matrix that it implicitly factorises."""
    degrees, entries, (i, j) = adjacency.sum(axis=1), pull.tocoo(), adjacency.tocoo().coords
    own, other = degrees[entries.row], degrees[entries.col]
    ratio = (own / other) ** 0.25
    through_degree = np.bincount(
        entries.row, entries.data * (0.75 + ratio) / (own * (1 + ratio)), len(degrees)
    )
    return 2 * pull[i, j] / adjacency.data - 2 * (through_degree[i] + through_degree[j])


def descend(
    start: sparse.csr_array, gradient: Gradient, alpha: float, lr: float, steps: int
) -> sparse.csr_array:
    """A step that would end an edge is skipped for that edge."""
    matrix = start.copy()
    for _ in range(steps):
        slope = 4 * (matrix.data - start.data) + alpha * gradient(matrix)
        if np.linalg.norm(slope) < 1e-6:
            break
        stepped = matrix.data - lr * slope
        matrix.data = np.where(stepped > 0, stepped, matrix.data)
    return matrix


def _for_clusters(
    adjacency: sparse.csr_array, pull: sparse.csr_array, params: Params
) -> sparse.csr_array:
    """The gradient's size varies by orders between graphs, so α is set by its first value."""
    nodes = largest_component(adjacency)
    pick = sparse.eye_array(adjacency.shape[0], format="csr")[nodes]
    inner = adjacency[nodes][:, nodes].sorted_indices()
    gradient = SpectralGradient(pull[nodes][:, nodes], params.modes)
    steepest = np.abs(gradient(inner) / inner.data).max()
    alpha = params.strength * 4 / steepest if steepest > 1e-12 else 0
    return (
        adjacency
        + pick.T @ (descend(inner, gradient, alpha, 0.05, params.steps or 20) - inner) @ pick
    )


def fit(view: View, params: Params, seed: int) -> View:
    graph, steps = view.graph, params.steps or 100
    pull = laplacian(node_similarity(graph, view.task, params.similarity))
    pull.eliminate_zeros()
    if view.task == "rank":
        # Ranks shrink as 1/n, and so the gradient as 1/n². This is the authors' α on their graph.
        alpha, start = params.strength * 0.01 * graph.n_nodes**2, normalised(graph.adjacency)
        gradient = partial(
            pagerank_gradient, pull=pull, damping=params.damping, tolerance=params.tolerance
        )
        matrix = descend(start, gradient, alpha, 5e-4, steps)
    elif view.task == "cluster":
        matrix = _for_clusters(graph.adjacency, pull, params)
    else:
        alpha = params.strength * 10
        matrix = descend(graph.adjacency, lambda a: line_gradient(a, pull), alpha, 0.025, steps)
        # LINE ignores the weights' scale, but another embedder may take them as chances.
        matrix *= graph.adjacency.sum() / matrix.sum()
    return replace(
        view, graph=graph.with_adjacency(matrix), reweighted=True, normalised=view.task == "rank"
    )


def declines(situation: Situation, params: Params) -> str | None:
    if situation.task == "cluster" and situation.traits.nodes > SPECTRAL_NODES:
        return f"for clusters is limited to {SPECTRAL_NODES:,} nodes: use inform-model"
    if params.tolerance and situation.task != "rank":
        return "takes `tolerance` in the rank task only"
    return line_declines(situation, params)


INFORM_GRAPH = Method(
    id="inform-graph",
    title="InFoRM, on the graph",
    kind="repair",
    citation=CITATION,
    params=Params,
    fit=fit,
    supports=Supports(tasks=TASKS, bipartite=True, weights=True),
    surveyed=SURVEYED,
    strength="strength",
    strength_span=Span(0.1, 1, log=True),
    declines=declines,
)
