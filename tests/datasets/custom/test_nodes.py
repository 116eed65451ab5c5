import numpy as np
import pytest
from numpy.testing import assert_array_equal

from evengraph.errors import InputError

NAN = np.nan


def table(*values):
    """A node table whose column x gives the nodes a, b, c… these values."""
    return "id;x\n" + "".join(f"{chr(97 + i)};{value}\n" for i, value in enumerate(values))


def groups(column):
    return [column.names[code] if code >= 0 else None for code in column.codes]


@pytest.mark.parametrize(
    ("values", "missing", "expected"),
    [
        (["EU", " eu ", "EU", "NA"], [], ["EU", "EU", "EU", "NA"]),
        (["EU", "na", "AS", ""], ["NA"], ["EU", None, "AS", None]),
        (["0.0", "1", "-1.0", "1.0"], [-1], ["0", "1", None, "1"]),
        (["male", "male.", "ｍａｌｅ", "female"], [], ["male", "male", "male", "female"]),
        (["01", "1", "1.1", "1.10"], [], ["01", "1", "1.1", "1.10"]),
        (["f", "m", "f"], [], ["f", "m", "f", None]),
    ],
)
def test_groups(load, values, missing, expected):
    graph = load(nodes=table(*values), sensitive="X", missing=missing)
    assert groups(graph.attributes["X"]) == expected


def test_groups_merges_and_gaps_are_reported(load):
    assert set(load(nodes=table("EU", "eu", "EU", "NA", ""), sensitive="x").notes) >= {
        "Values of x: 'EU' (3), 'NA' (1).",
        "Values of x given their usual spelling: 1.",
        "Nodes whose x is unknown: 1.",
    }


def test_continuous(load):
    graph = load(nodes=table("1,5", "?", "3"), sensitive="x", continuous="x", missing="?")
    assert_array_equal(graph.attributes["x"].values, [1.5, NAN, 3, NAN])


@pytest.mark.parametrize(
    ("values", "positive", "expected"),
    [
        (["0", "1.0"], None, "1"),
        (["1", "-1"], None, "1"),
        (["No", "Yes"], None, "Yes"),
        (["FALSE", "TRUE"], None, "TRUE"),
        (["no", "yes"], True, "yes"),
        (["no", "yes"], False, "no"),
        (["0", "1"], 0, "0"),
        (["Good", "bad"], "good", "Good"),
    ],
)
def test_favourable_class(load, values, positive, expected):
    label = load(nodes=table(*values), label="x", positive=positive).label
    assert label.names[label.positive] == expected


def test_an_attribute_may_be_the_label(load):
    graph = load(nodes=table("u", "v", "w"), sensitive="X", label="x")
    assert (graph.label.column, graph.label.positive) == ("X", None)
    assert groups(graph.label) == ["u", "v", "w", None]


def test_features_keep_gaps_and_lose_the_attribute(load):
    nodes = "id,sex,age,team\na,f,0,red\nb,m,,blue\nc,f,2.5,\n"
    graph = load(nodes=nodes, sensitive="sex", features=["age", "Sex", "team"])
    expected = [[0, 0, 1], [NAN, 1, 0], [2.5, NAN, NAN], [NAN, NAN, NAN]]
    assert_array_equal(graph.features.toarray(), expected)
    assert "Left out of the features, since it is sensitive: Sex." in graph.notes
    assert load(nodes=nodes, sensitive="sex", features="sex").features is None


def test_two_sides_share_ids_and_columns(load):
    graph = load(
        "user,item\n1,1\n2,1\n3,2\n",
        nodes="id,sex,age,region\n2,m,40,EU\n1,f,30,EU\n",
        items="age,film,region\n5,1,eu\n7,2,US\n",
        item_id="film",
        bipartite=True,
        sensitive=["sex", "region"],
        features="age",
    )
    assert graph.ids.tolist() == ["1", "2", "3", "1", "2"]
    assert graph.is_item.tolist() == [False, False, False, True, True]
    assert graph.edges.tolist() == [[0, 3], [1, 3], [2, 4]]
    assert list(graph.attributes) == ["sex", "region"]
    assert groups(graph.attributes["sex"]) == ["f", "m", None, None, None]
    assert groups(graph.attributes["region"]) == ["EU", "EU", None, "EU", "US"]
    assert_array_equal(graph.features.toarray(), [[30, 0], [40, 0], [NAN, 0], [0, 5], [0, 7]])
    assert "Nodes whose sex is unknown: 1." in graph.notes


@pytest.mark.parametrize(
    ("nodes", "keys", "message"),
    [
        ("id,gender\na,f\n", {"sensitive": "gendre"}, "nodes.csv.*Did you mean 'gender'"),
        ("id,x\na,f\nb,m\na,f\n", {}, "line 4, column 'id': 'a' is the id of an earlier row"),
        ("id,x,X\na,f,m\n", {"sensitive": "x"}, "2 columns named 'x'"),
        ("id,x,n\na,f,1\nb,m,2\nTotal,,3\n", {}, "line 4.*row of totals"),
        ("id,x\n", {}, "no rows"),
        (table("f", "m"), {"features": "id"}, "is read as the ids"),
        (table("f", "F"), {"sensitive": "x"}, "one group only"),
        (table("", "?"), {"sensitive": "x", "missing": "?"}, "has no values"),
        (table(*range(20)), {"sensitive": "x"}, "list it in `continuous`"),
        (table(1, 1), {"sensitive": "x", "continuous": "x"}, "one value only"),
        (table(1, "NA"), {"features": "x"}, "line 3.*'NA' is not a number.*`missing`"),
        (table(*(f"{n}%" for n in range(20))), {"features": "x"}, "plain numbers"),
        (table(1, 2), {"label": "x"}, "favourable one with `positive`"),
        (table("good", "bad"), {"label": "x", "positive": "god"}, "Did you mean 'good'"),
        (table("yes", "no", "NA"), {"label": "x", "positive": True}, "needs two classes"),
    ],
)
def test_bad_nodes_are_refused(load, nodes, keys, message):
    with pytest.raises(InputError, match=message):
        load(nodes=nodes, **keys)


def test_columns_need_a_table(load):
    with pytest.raises(InputError, match="Add `nodes`"):
        load(sensitive="sex")


def test_an_outcome_is_read_as_numbers_and_joined_by_id(load):
    nodes = "id,Pay,age\nd,4.5,30\nb,NA,40\na,-1e3,50\n"
    graph = load(nodes=nodes, outcome="pay", missing="NA", features="age")
    np.testing.assert_equal(graph.outcome.values, [-1000, np.nan, np.nan, 4.5])
    both = load(nodes=nodes, outcome="pay", missing="NA", sensitive="PAY", continuous="PAY")
    assert both.outcome.column in both.attributes


@pytest.mark.parametrize(
    ("values", "keys", "message"),
    [
        ("a,1\nb,high\n", {}, "high"),
        ("a,1\nb,inf\n", {}, "inf"),
        ("a,1\nb,1\n", {}, "one value only"),
        ("a,1\nb,2\n", {"features": "Pay"}, "outcome 'pay' is also a feature"),
    ],
)
def test_a_bad_outcome_is_refused(load, values, keys, message):
    with pytest.raises(InputError, match=message):
        load(nodes=f"id,pay\n{values}", outcome="pay", **keys)
