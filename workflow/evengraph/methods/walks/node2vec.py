"""node2vec: skip-gram on walks that remember their last step. With p = q = 1 it is DeepWalk."""

from pydantic import Field

from evengraph.methods.declaration import Method
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import WalkParams
from evengraph.methods.parts.walk_embedding import WALKS_SUPPORT, embed_walks
from evengraph.methods.view import View


class Params(WalkParams):
    p: float = Field(1.0, gt=0, description="A step back is weighted by 1/p.")
    q: float = Field(1.0, gt=0, description="A step away from the last node is weighted by 1/q.")


def fit(view: View, params: Params, seed: int) -> Fitted:
    return embed_walks(view, params, seed, p=params.p, q=params.q)


NODE2VEC = Method(
    id="node2vec",
    title="node2vec",
    kind="plain",
    citation="Grover and Leskovec, KDD 2016",
    params=Params,
    fit=fit,
    supports=WALKS_SUPPORT,
)
