import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from evengraph.metrics.communities import ISOLATED, communities
from evengraph.metrics.structure import mixing_counts, structure
from samples import any_graph, builtin, random_graph, small_graph


@given(any_graph)
def test_the_summary_agrees_with_networkx(graph):
    plain, found = nx.from_scipy_sparse_array(graph.links), structure(graph)
    assert found.triangles == sum(nx.triangles(plain).values()) // 3
    assert found.clustering == pytest.approx(nx.average_clustering(plain))
    assert found.components == nx.number_connected_components(plain)
    assert found.isolated == nx.number_of_isolates(plain)
    assert found.average_degree == pytest.approx(2 * plain.size() / len(plain))
    if graph.bipartite:
        density = nx.bipartite.density(plain, graph.sides[0])
    else:
        density = nx.density(nx.DiGraph(graph.adjacency) if graph.directed else plain)
    assert found.density == pytest.approx(density)


def test_facebook_has_the_summary_in_the_biascope_paper(mirror):
    found = structure(builtin("biascope", mirror))
    assert (found.triangles, round(found.clustering, 3), found.components) == (1_612_010, 0.606, 1)


@pytest.mark.parametrize(
    ("directed", "expected"), [(False, [[1, 2], [2, 0]]), (True, [[1, 2], [0, 0]])]
)
def test_mixing_counts_edges_whose_ends_are_known(directed, expected):
    graph = small_graph([(0, 1), (0, 2), (1, 2), (2, 3)], "aab?", directed=directed)
    assert mixing_counts(graph, graph.attributes["s"]).toarray().tolist() == expected


def test_communities_are_as_modular_as_those_of_networkx():
    graph = random_graph(n=400, n_groups=8)
    plain, found = nx.from_scipy_sparse_array(graph.links), communities(graph)
    ours = nx.community.modularity(plain, [np.flatnonzero(found == c) for c in set(found)])
    theirs = nx.community.modularity(plain, nx.community.louvain_communities(plain, seed=0))
    assert ours > theirs - 0.01
    assert list(found == ISOLATED) == list(graph.degrees == 0)
    assert (np.diff(np.bincount(found)[1:]) <= 0).all()
