"""PageRank on the symmetrically normalised adjacency. Its embedding is one column: the ranks."""

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import DAMPING, Damping, Tolerance
from evengraph.methods.view import View
from evengraph.metrics.similarity import normalised
from evengraph.settings import Settings


class Params(Settings):
    damping: Damping = DAMPING
    tolerance: Tolerance = None


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.methods.parts.ranks import pagerank

    steps = view.graph.adjacency if view.normalised else normalised(view.graph.adjacency)
    return Fitted(pagerank(steps, params.damping, tolerance=params.tolerance)[:, None])


PAGERANK = Method(
    id="pagerank",
    title="PageRank",
    kind="plain",
    citation="Page, Brin, Motwani and Winograd 1999",
    params=Params,
    fit=fit,
    supports=Supports(tasks=("rank",), bipartite=True, weights=True),
)
