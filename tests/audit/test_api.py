import ast
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import evengraph
from evengraph.locations import PACKAGE


def test_jobs_neither_import_the_api_nor_depend_on_its_source():
    code = "import evengraph, sys; print([m for m in sys.modules if m.startswith('evengraph.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
    tree = ast.parse((PACKAGE / "__init__.py").read_text())
    imported = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    assert imported == ["importlib"]


def test_the_stub_types_every_public_name():
    stub = ast.parse((PACKAGE / "__init__.pyi").read_text())
    typed = {node.names[0].name: node.module for node in stub.body}
    assert typed == {name: getattr(evengraph, name).__module__ for name in evengraph.__all__}


@pytest.mark.parametrize("directed", [False, True])
def test_networkx_scipy_and_pandas_give_one_graph(directed):
    network = nx.gnm_random_graph(12, 14, seed=1, directed=directed)
    network.add_node(12)
    for u, v in network.edges:
        network[u][v]["weight"] = 1.5 + u
    expected = nx.to_numpy_array(network)
    ids = np.arange(13)[::-1]
    nx.set_node_attributes(network, {node: np.ones(3) for node in network}, "vector")
    graphs = [
        evengraph.load_graph(network, weight="weight"),
        evengraph.load_graph(sparse.csr_matrix(expected[::-1, ::-1]), ids=ids, directed=directed),
    ]
    for graph in graphs:
        assert (graph.adjacency.toarray() == expected).all()
    table = nx.to_pandas_edgelist(network)
    graph = evengraph.load_graph(table, weight="weight", directed=directed)
    assert graph.weights.tolist() == graphs[0].weights.tolist()


def test_a_matrix_of_users_and_items():
    graph = evengraph.load_graph(sparse.csr_array([[0, 2, 0], [1, 0, 0]]), ids="ab", item_ids="abc")
    assert (graph.ids.tolist(), graph.edges.tolist()) == (list("ababc"), [[0, 3], [1, 2]])


@pytest.mark.parametrize(
    ("edges", "keys", "said"),
    [
        (sparse.eye_array(2, k=1), {}, "needs `ids`"),
        (sparse.eye_array(2, k=1), {"ids": "ab"}, "not symmetric"),
        (sparse.eye_array(2, k=1), {"ids": "abc"}, "has shape"),
        (sparse.eye_array(2, k=1), {"ids": "aa"}, "earlier row"),
        (nx.Graph([(1, "1")]), {}, "earlier row"),
        (nx.path_graph(3), {"sensitiv": "s"}, "Did you mean 'sensitive'"),
        (np.eye(2), {}, "must be a path or a DataFrame"),
    ],
)
def test_doubtful_graphs_are_refused(edges, keys, said):
    with pytest.raises(evengraph.InputError, match=said):
        evengraph.load_graph(edges, **keys)


@pytest.mark.parametrize("number", [np.float64, np.float32])
def test_numpys_numbers_read_like_pythons(number):
    def loaded(kind):
        network = nx.Graph((u, u + 1, {"w": kind(0.1 + u)}) for u in range(3))
        for node, group in enumerate([0, 1, 1, -1]):
            network.nodes[node].update(s=kind(group), x=kind(node / 2))
        graph = evengraph.load_graph(network, sensitive="s", missing="-1", weight="w", features="x")
        groups = graph.attributes["s"]
        return groups.names, *groups.codes, *graph.weights, *graph.features.toarray().ravel()

    assert loaded(number) == loaded(float)
