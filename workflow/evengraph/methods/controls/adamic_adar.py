"""Adamic-Adar: a pair scores its common neighbours, each weighted by 1 / log(degree)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats, Ints
from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted, Scorer
from evengraph.methods.parts.params import NoParams
from evengraph.methods.view import View


@dataclass(frozen=True, eq=False, kw_only=True)
class CommonNeighbours(Scorer):
    links: sparse.csr_array
    worth: Floats

    def score_pairs(self, first: Ints, second: Ints) -> Floats:
        # Rounded, so that sums of the same terms in another order still tie.
        return (self.links[first].multiply(self.links[second]) @ self.worth).round(10)

    def score_block(self, sources: Ints, targets: slice) -> Floats:
        return (self.links[sources].multiply(self.worth) @ self.links).toarray()[:, targets]


def fit(view: View, params: NoParams, seed: int) -> Fitted:
    # A node of degree 1 is nobody's common neighbour, so its worth is never used.
    worth = 1 / np.log(np.maximum(view.graph.degrees, 2))
    return Fitted(scorer=CommonNeighbours(links=view.graph.links, worth=worth, logits=False))


ADAMIC_ADAR = Method(
    id="adamic-adar",
    title="Adamic-Adar",
    kind="control",
    citation="Adamic and Adar, Social Networks 2003",
    params=NoParams,
    fit=fit,
    supports=Supports(tasks=("link",), directed=True, embedding=False, probabilities=False),
)
