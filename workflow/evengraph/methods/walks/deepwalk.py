"""DeepWalk: skip-gram on plain random walks."""

from evengraph.methods.declaration import Method
from evengraph.methods.parts.params import WalkParams
from evengraph.methods.parts.walk_embedding import WALKS_SUPPORT, embed_walks

DEEPWALK = Method(
    id="deepwalk",
    title="DeepWalk",
    kind="plain",
    citation="Perozzi, Al-Rfou and Skiena, KDD 2014",
    params=WalkParams,
    fit=embed_walks,
    supports=WALKS_SUPPORT,
)
