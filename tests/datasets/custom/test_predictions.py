from pathlib import Path

import pytest

from evengraph.datasets.custom.lookup import Lookup
from evengraph.datasets.custom.predictions import read_classes, read_pairs
from evengraph.datasets.custom.recommendations import read_lists, read_test_edges
from evengraph.errors import InputError

READERS = {
    "pairs": lambda lookup: read_pairs("t.csv", "t", lookup),
    "classes": lambda lookup: read_classes("t.csv", "t", lookup, None, None),
    "lists": lambda lookup: read_lists("t.csv", "t", lookup, 2),
    "test": lambda lookup: read_test_edges("t.csv", lookup),
}


@pytest.fixture
def read(load):
    graph = load()  # The path a, b, c, d.

    def read(kind, text, **options):
        Path("t.csv").write_text(text)
        return READERS[kind](Lookup(graph, **options))

    return read


def test_columns_are_found_by_name_in_any_order(read):
    given = read("pairs", "Label;Score;to;fro\nYES;0,5;a;c\nno;0,1;z;a\n", ends=("fro", "to"))
    assert (given.pairs.tolist(), *given.scores, *given.truth) == ([[2, 0]], 0.5, True)


@pytest.mark.parametrize("ends", ["source,target", "from,to", "SRC,DST"])
def test_the_usual_names_of_ends_are_found_behind_other_columns(read, ends):
    assert read("pairs", f"id,{ends},score\nb,a,c,1\n").pairs.tolist() == [[0, 2]]


def test_tied_recommendations_do_not_follow_the_rows(read):
    rows = ["a,b,1\n", "a,c,1\n", "a,d,1\n"]
    first, second = (read("lists", "u,v,score\n" + "".join(order)) for order in (rows, rows[::-1]))
    assert first.tolist() == second.tolist()


@pytest.mark.parametrize("text", ["a,c\nd,a\nc,a\n", "u,v\na,c\na,d\n", "a c\na d\na b\n"])
def test_test_edges_may_lack_a_header(read, text):
    assert sorted(read("test", text).tolist()) == [[0, 2], [0, 3], [2, 0], [3, 0]]


def test_test_edges_follow_the_edge_lists_column_numbers(read):
    assert read("test", "via,u,v\nd,a,c\n", ends=("2", "3")).tolist() == [[0, 2], [2, 0]]


@pytest.mark.parametrize(
    ("kind", "text", "said"),
    [
        ("pairs", "u,v,score\na,c,\n", "line 2.*is no number"),
        ("pairs", "u,v,prediction\na,c,0.7\n", "is none of 1, 0"),
        ("pairs", "u,v,score,prob\na,c,1,1\n", "has both"),
        ("pairs", "u,score\na,1\n", "needs 2 columns of ids"),
        ("pairs", "u,v,score\n", "no rows"),
        ("pairs", "id,u,v,score\nb,a,c,1\n", "may number the rows"),
        ("lists", "index,u,v,rank\nb,a,c,1\n", "may number the rows"),
        ("classes", "id,score\na,0.5\n", "`threshold`"),
        ("classes", "id,prediction\na,hire\nb,reject\n", "`positive`"),
        ("classes", "id,prediction,label\na,1,1\nb,0,-1\n", "'0' is none of the true classes"),
        ("classes", "id,prediction\na,1\na,0\n", "earlier row"),
        ("classes", "id,prediction\na,0.3\nb,0.6\nc,0.7\n", "is no class"),
        ("lists", "u,v,rank\na,c,1\na,c,2\n", "in this list twice"),
        ("lists", "item,user,rank\na,c,1\n", "items before its users"),
        ("test", "u,v,label\na,c,1\na,d,0\n", "marks a non-edge"),
    ],
)
def test_doubtful_tables_are_refused(read, kind, text, said):
    with pytest.raises(InputError, match=said):
        read(kind, text)
