from pathlib import Path

import networkx as nx
import pytest

from evengraph.errors import InputError


def pairs(graph):
    return [tuple(pair) for pair in graph.ids[graph.edges].tolist()]


def test_ids_stay_distinct_strings(load):
    ids = ["007", "7", "7.0", "NA", "na", "1" * 21, "1" * 20 + "2"]
    graph = load("u,v\n" + "".join(f"hub,{node}\n" for node in ids), missing="NA")
    assert set(graph.ids) == {"hub", *ids}


def test_an_accent_matches_however_it_is_stored(load):
    graph = load("u,v\nZoe\u0308,b\n", nodes="id\nZo\u00eb\nb\n")
    assert graph.ids.tolist() == ["b", "Zo\u00eb"]


@pytest.mark.parametrize(
    ("text", "keys", "expected"),
    [
        ("u,v\na,b\n", {}, [("a", "b")]),
        ("a,b\nb,c\n", {}, [("a", "b"), ("b", "c")]),
        ("a,b\nc,d\n", {"nodes": "id\na\nc\n"}, [("a", "b"), ("c", "d")]),
        ("1,2\n3,4\n", {"header": False}, [("1", "2"), ("3", "4")]),
        ("u,v\nfrom,to\n", {"header": True}, [("to", "from")]),
        ("source,target\na,target\n", {}, [("a", "target")]),
        ("0,1\n1,2\n", {"header": True}, [("1", "2")]),
        ("n,To,From\n1,a,b\n", {"source": "from", "target": "to", "directed": True}, [("b", "a")]),
        ("9,a,b\n9,c,d\n", {"source": 2, "target": 3}, [("c", "d")]),
    ],
)
def test_header_and_id_columns(load, text, keys, expected):
    assert pairs(load(text, **keys)) == expected


def test_everything_merged_or_on_one_side_is_counted(load):
    graph = load("a b 1\nb a 2\nb c 4\nc c 1\nc d 0\n", weight=3, nodes="id\na\nb\nc\nz\n")
    assert (pairs(graph), graph.weights.tolist()) == ([("a", "b"), ("b", "c")], [3, 4])
    assert set(graph.notes) >= {
        "Ids in edges.csv but not in nodes.csv, kept: 1 ('d').",
        "Ids in nodes.csv but not in edges.csv, kept: 1 ('z').",
        "Self-loops dropped: 1.",
        "Edges of weight 0 dropped: 1.",
        "Repeated edges merged, adding their weights: 1.",
        "Nodes with no edge, kept: 2.",
    }


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        ("absent.csv", {}, "Can't open absent.csv"),
        ("u,v\n", {}, "no edges"),
        ("u,v\na,a\n", {}, "no edges but self-loops"),
        ("u\na\n", {}, "only one column"),
        ("u,v\na,b\nc,\n", {}, "line 3, column 'v': an empty cell is no id"),
        ("1,2\n3,4\n", {}, "`header: false`"),
        (",u,v\n0,a,b\n1,b,c\n", {}, "Name the id column with `source`"),
        ("u,v\na,b\nu,v\nb,c\n", {}, "line 3.*second header"),
        ("Exported,today\nSource,Target\na,b\n", {}, "line 2.*second header"),
        ("target,source\na,b\n", {"directed": True}, "Name the two ends"),
        ("To,From\na,b\n", {"bipartite": True}, "Name the two ends"),
        ("id,source,target\ne1,a,b\n", {}, "begins with the columns id, source"),
        ("id,u,v\n1,a,b\n", {}, "may number the rows"),
        ("u,v\n1.23457E+20,b\n", {}, "spreadsheet has rounded"),
        (f"u,v\n{'a' * 257},b\n", {}, "256 characters in an id"),
        ("u,v,w\na,b,-1\n", {"weight": "w"}, "line 2.*'-1' is a negative weight"),
        ("u,v,w\na,b,high\n", {"weight": "w"}, "'high' is not a number"),
        ("u,v,w\na,b,\n", {"weight": "w"}, "is no weight"),
        ("w,u,v\n1,a,b\n", {"weight": "w"}, "a column each"),
        ("u,v,weight\na,b,1\n", {"weight": "wieght"}, "Did you mean 'weight'"),
        ("u,v\n1.0,2.0\n", {"nodes": "id\n1\n2\n"}, "No id in edges.csv .'1.0'"),
    ],
)
def test_bad_edges_are_refused(load, text, keys, message):
    with pytest.raises(InputError, match=message):
        load(text, **keys)


@pytest.mark.parametrize(
    ("name", "write"), [("g.gml", nx.write_gml), ("g.graphml", nx.write_graphml)]
)
def test_graph_files_bring_their_nodes(load, name, write):
    network = nx.DiGraph([("7", "007", {"w": 1.234}), ("007", "NA", {"w": 2.0})])
    network.add_node("alone")
    nx.set_node_attributes(network, {"7": "f", "007": "m", "alone": "f"}, "sex")
    write(network, name)
    graph = load(name, sensitive="sex", weight="w", directed=True)
    assert graph.ids.tolist() == ["7", "NA", "007", "alone"]
    assert (pairs(graph), graph.weights.tolist()) == ([("7", "007"), ("007", "NA")], [1.234, 2])
    assert graph.attributes["sex"].codes.tolist() == [0, -1, 1, 0]
    assert any("directions" in note for note in load(name).notes)
    write(network.to_undirected(), name)
    with pytest.raises(InputError, match="undirected graph"):
        load(name, directed=True)


@pytest.mark.parametrize("opening", ['Creator "a graph [tool]"\ngraph\n[', "graph ["])
def test_gml_without_labels_and_with_a_repeated_edge(load, opening):
    edge = "edge [ source 1 target 2 ]"
    Path("g.gml").write_text(f"{opening} node [ id 1 ] node [ id 2 ] {edge} {edge} ]")
    graph = load("g.gml")
    assert pairs(graph) == [("1", "2")]
    assert "Repeated edges merged: 1." in graph.notes


def test_a_header_in_reverse_is_read_where_order_is_named_or_means_nothing(load):
    text = "target,source\na,b\n"
    assert load(text).edges.tolist() == [[0, 1]]
    assert load("source,target,from,to\na,b,2001,2002\n").ids.tolist() == ["a", "b"]
    assert load(text, directed=True, source="source", target="target").edges.tolist() == [[1, 0]]
