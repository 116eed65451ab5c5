"""The counts that describe a whole graph."""

from dataclasses import dataclass

from evengraph.columns import Attribute, Categorical
from evengraph.graph import Graph
from evengraph.metrics.mixing import assortativity, inter_and_intra
from evengraph.metrics.undefined import Undefined
from evengraph.traits import count_unknown, side_of


@dataclass(frozen=True)
class AttributeDescription:
    sizes: dict[str, int] | None
    """None if continuous."""
    unknown: int
    inter: int | None
    intra: int | None
    r: float | None
    why_no_r: str | None


@dataclass(frozen=True)
class Description:
    nodes: int
    edges: int
    attributes: dict[str, AttributeDescription]
    notes: tuple[str, ...]
    remark: str | None


def describe(graph: Graph, remark: str | None = None) -> Description:
    attributes = {name: _describe(graph, a) for name, a in graph.attributes.items()}
    return Description(graph.n_nodes, graph.n_edges, attributes, graph.notes, remark)


def _describe(graph: Graph, attribute: Attribute) -> AttributeDescription:
    sizes = inter = intra = r = why_no_r = None
    if isinstance(attribute, Categorical):
        sizes = dict(zip(attribute.names, attribute.sizes.tolist(), strict=True))
        if side_of(graph, attribute) == "all":
            inter, intra = inter_and_intra(graph, attribute)
    try:
        r = assortativity(graph, attribute)
    except Undefined as reason:
        why_no_r = str(reason)
    unknown = count_unknown(graph, attribute)
    return AttributeDescription(sizes, unknown, inter, intra, r, why_no_r)
