"""LINE: skip-gram on single edges, for neighbours (order 1) and for shared neighbours (order 2)."""

from evengraph.methods.declaration import Method, Situation, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import LineParams
from evengraph.methods.view import View


def fit(view: View, params: LineParams, seed: int) -> Fitted:
    from evengraph.methods.parts.line_training import train_line

    return Fitted(train_line(view.graph, params, seed))


def declines(situation: Situation, params: LineParams) -> str | None:
    unsuited = params.order == 1 and situation.traits.directed
    return "of order 1 needs an undirected graph" if unsuited else None


LINE = Method(
    id="line",
    title="LINE",
    kind="plain",
    citation="Tang et al., WWW 2015",
    params=LineParams,
    fit=fit,
    supports=Supports(directed=True, bipartite=True, weights=True),
    declines=declines,
)
