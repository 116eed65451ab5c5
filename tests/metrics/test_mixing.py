import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from evengraph.columns import Continuous
from evengraph.metrics.mixing import assortativity, inter_and_intra
from evengraph.metrics.undefined import Undefined
from samples import G, any_graph, groups, small_graph


def test_worked_examples():
    assert assortativity(G, G.attributes["s"]) == pytest.approx(11 / 21)
    assert assortativity(G, Continuous(np.array([-1, 0, 0.5, 2, 4]))) == pytest.approx(7 / 13)
    triangle = small_graph([(0, 1), (1, 2), (0, 2)], "abc")
    assert assortativity(triangle, triangle.attributes["s"]) == pytest.approx(-1 / 2)


def test_edges_with_an_unknown_end_are_left_out():
    assert inter_and_intra(G, groups("aaabb")) == (1, 4)
    assert inter_and_intra(G, groups("aa?bb")) == (0, 2)
    assert assortativity(G, groups("aa?bb")) == pytest.approx(1)


@pytest.mark.parametrize("attribute", [groups("aaaaa"), groups("a???b"), Continuous(np.ones(5))])
def test_undefined_is_not_zero(attribute):
    with pytest.raises(Undefined):
        assortativity(G, attribute)


@given(any_graph.filter(lambda graph: not graph.bipartite))
def test_equals_networkx_with_each_weight_as_repeated_edges(graph):
    attribute = graph.attributes["s"]
    reference = nx.MultiDiGraph() if graph.directed else nx.MultiGraph()
    reference.add_nodes_from((node, {"s": int(code)}) for node, code in enumerate(attribute.codes))
    reference.add_edges_from(np.repeat(graph.edges, graph.weights.astype(int), axis=0).tolist())
    reference.remove_nodes_from(np.flatnonzero(~attribute.known).tolist())
    expected = nx.attribute_assortativity_coefficient(reference, "s")
    assert assortativity(graph, attribute) == pytest.approx(expected)
    numeric = Continuous(np.where(attribute.known, attribute.codes, np.nan))
    expected = nx.numeric_assortativity_coefficient(reference, "s")
    assert assortativity(graph, numeric) == pytest.approx(expected)
