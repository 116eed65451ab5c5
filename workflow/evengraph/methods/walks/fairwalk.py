"""FairWalk: each step first picks one of the groups among the neighbours, all equally likely."""

from scipy import sparse

from evengraph.arrays import Ints
from evengraph.graph import Graph
from evengraph.methods.declaration import Base, Method, Surveyed
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.neighbour_groups import NeighbourGroups
from evengraph.methods.parts.params import WalkParams
from evengraph.methods.parts.walk_embedding import WALKS_PROTECT, WALKS_SUPPORT, embed_walks
from evengraph.methods.view import View


def step_weights(graph: Graph, strata: Ints) -> sparse.csr_array:
    arcs = NeighbourGroups(graph.adjacency, strata)
    return arcs.share_out(1 / arcs.groups_reached, graph.adjacency.data)


def fit(view: View, params: WalkParams, seed: int) -> Fitted:
    strata = view.groups.strata
    return embed_walks(view, params, seed, lambda graph: step_weights(graph, strata))


FAIRWALK = Method(
    id="fairwalk",
    title="FairWalk",
    kind="fair",
    citation="Rahman, Surma, Backes and Zhang, IJCAI 2019",
    params=WalkParams,
    fit=fit,
    supports=WALKS_SUPPORT,
    protects=WALKS_PROTECT,
    surveyed=Surveyed("FairWalk", "Random walks balanced over groups", ("group",)),
    base=Base("node2vec"),
)
