import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evengraph import storage
from evengraph.columns import Categorical, intersect
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.traits import Traits
from samples import any_graph, groups, small_graph


def contents(graph):
    columns = [vars(column) for column in (*graph.attributes.values(), graph.label)]
    return [graph.ids, graph.edges, graph.weights, graph.is_item, graph.features.toarray(), columns]


def test_loops_go_and_repeats_merge_and_both_are_counted():
    graph = small_graph([(1, 0), (0, 1), (2, 2), (1, 2)], "aab", weights=np.array([2, 3, 9, 0]))
    assert graph.adjacency.toarray().tolist() == [[0, 5, 0], [5, 0, 0], [0, 0, 0]]
    assert graph.notes == (
        "Self-loops dropped: 1.",
        "Edges of weight 0 dropped: 1.",
        "Repeated edges merged, adding their weights: 1.",
    )


def test_direction_is_kept_only_if_asked():
    edges = [(1, 0), (0, 1), (2, 1)]
    assert small_graph(edges, "aab", directed=True).edges.tolist() == [[0, 1], [1, 0], [2, 1]]
    assert small_graph(edges, "aab").weights.tolist() == [1, 1]


def test_an_id_may_repeat_across_sides_only():
    ids, edges = np.array(["1", "1"]), np.array([[0, 1]])
    assert Graph.build(ids, edges, is_item=np.array([True, False])).is_item.tolist() == [
        False,
        True,
    ]
    with pytest.raises(InputError, match="'1' names two nodes"):
        Graph.build(ids, edges)


@pytest.mark.parametrize("weight", [-1, np.nan, np.inf])
def test_impossible_weights_are_refused(weight):
    with pytest.raises(InputError, match="weights"):
        small_graph([(0, 1)], "ab", weights=np.array([weight]))


@given(any_graph, st.integers(0, 99))
def test_row_order_changes_nothing(graph, seed):
    rng = np.random.default_rng(seed)
    nodes, edges = rng.permutation(graph.n_nodes), rng.permutation(graph.n_edges)
    rebuilt = Graph.build(
        graph.ids[nodes],
        np.argsort(nodes)[graph.edges[edges]],
        weights=graph.weights[edges],
        directed=graph.directed,
        is_item=graph.is_item[nodes] if graph.bipartite else None,
        attributes={name: column.take(nodes) for name, column in graph.attributes.items()},
        features=graph.features[nodes],
        label=graph.label.take(nodes),
    )
    np.testing.assert_equal(contents(rebuilt), contents(graph))


@given(any_graph)
def test_a_stored_graph_comes_back_whole(tmp_path_factory, graph):
    path = tmp_path_factory.mktemp("stored") / "graph.npz"
    storage.save(path, graph)
    loaded = storage.load(path, Graph)
    np.testing.assert_equal(contents(loaded), contents(graph))
    assert Traits.of(loaded) == Traits.of(graph)


def test_a_stored_file_can_name_our_dataclasses_only(tmp_path):
    layout = b'{"class": ["pathlib", "Path"], "fields": {}}'
    np.savez(tmp_path / "foreign.npz", layout=np.frombuffer(layout, dtype=np.uint8))
    with pytest.raises(TypeError, match="not a type that evengraph stores"):
        storage.load(tmp_path / "foreign.npz", object)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "kept").write_text("old")

    def write_half():
        with storage.atomic(tmp_path / "kept") as scratch:
            scratch.write_text("ha")
            raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        write_half()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_intersections_keep_unknown_nodes_unknown():
    both = intersect([groups("aab?b"), groups("xyxx?")])
    assert both.names == ("a & x", "a & y", "b & x")
    assert both.codes.tolist() == [0, 1, 2, -1, -1]


def test_groups_may_be_given_as_numbers():
    groups = Categorical.of([10, 2, None])
    assert (groups.names, groups.codes.tolist()) == (("2", "10"), [1, 0, -1])
