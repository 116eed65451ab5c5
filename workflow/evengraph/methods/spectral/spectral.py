"""The lowest eigenvectors of the Laplacian D − A, which the cluster task groups by k-means."""

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import MODES, Dimension
from evengraph.methods.view import View
from evengraph.settings import Settings


class Params(Settings):
    dim: Dimension = MODES


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.methods.parts.spectral_clustering import spectral_vectors

    return Fitted(spectral_vectors(view.graph.adjacency, params.dim))


SPECTRAL = Method(
    id="spectral",
    title="Spectral clustering",
    kind="plain",
    citation="von Luxburg, Statistics and Computing 2007",
    params=Params,
    fit=fit,
    supports=Supports(bipartite=True, weights=True),
)
