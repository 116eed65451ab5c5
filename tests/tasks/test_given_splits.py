"""Splits from a user's table, planned as in a study and run by the modules that the plan names."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evengraph import load_graph
from evengraph.datasets.custom.parts import parts_by_time
from evengraph.discovery import load_module
from evengraph.errors import InputError
from evengraph.study.plan import Plan
from evengraph.tasks.link.declaration import TREES

RING = [(f"n{u}", f"n{(u + step) % 20}") for step in (1, 2) for u in range(20)]
EDGES = pd.DataFrame(RING, columns=["from", "to"]).assign(
    day=pd.date_range("2023-12-20", periods=40).astype(str)[::-1],
    set=["Train"] * 30 + ["val"] * 4 + ["test"] * 6,
)
NODES = pd.DataFrame({"id": [f"n{u}" for u in range(20)], "y": [0, 1] * 10}).assign(
    joined=range(100, 0, -5), set=["train"] * 12 + ["valid"] * 2 + [""] * 2 + ["test"] * 4
)
DATA = {"edges": "edges.csv", "nodes": "nodes.csv", "label": "y"}


@pytest.fixture(autouse=True)
def in_a_users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    EDGES.to_csv("edges.csv", index=False)
    NODES.to_csv("nodes.csv", index=False)


def planned(task, keys, data=DATA, seed=0, **options):
    key, file = {
        "link": ("edge_split_from", "edges.csv"),
        "node": ("label_split_from", "nodes.csv"),
    }[task]
    study = {"datasets": "m", "custom_datasets": {"m": data}, "methods": "degree", "tasks": task}
    return Plan(study | {key: {"file": file} | keys, "seeds": seed} | options).measures[0].inputs


def parts(task, keys, table=None, data=DATA, **options):
    """The ids of each part's edges or nodes."""
    if table is not None:
        table.to_csv("split.csv", index=False)
        keys = keys | {"file": "split.csv"}
    graph, jobs, made = load_graph(**data), planned(task, keys, data, **options), []
    for job in (jobs["view"], jobs["held_out"]):
        settings = {key: value for key, value in job.settings.items() if key != "reads"}
        made.append(getattr(load_module(job.source), job.stage)(graph, *made, **settings))
    view, held_out = made
    if task == "node":
        labels = {"train": view.graph.label, **held_out.evaluated}
        return {name: set(graph.ids[label.known]) for name, label in labels.items()}
    assert view.graph.label is None
    examples = {"classifier": held_out.classifier, **held_out.evaluated}
    edges = {"train": view.graph.edges} | {n: e.pairs[e.truth] for n, e in examples.items()}
    return {name: unordered(graph.ids[pairs]) for name, pairs in edges.items()}


def unordered(pairs):
    return set(map(frozenset, pairs))


def ids(*numbers):
    return {f"n{number}" for number in numbers}


def test_the_latest_edges_are_the_test_edges():
    found = parts("link", {"time": "day"})
    spans = {"test": (0, 4), "validation": (4, 8), "classifier": (8, 12), "train": (12, 40)}
    for name, span in spans.items():
        assert found[name] == unordered(RING[slice(*span)])
    assert parts("link", {"time": "day"}, seed=1) == found


def test_a_pair_dates_from_its_first_row_in_either_direction():
    earlier = pd.DataFrame([("n1", "n0", "2001-01-01", "")], columns=EDGES.columns)
    pd.concat([EDGES, earlier]).to_csv("edges.csv", index=False)
    found = parts("link", {"time": "day"}, data=DATA | {"directed": True})
    assert frozenset(RING[0]) in found["train"]
    assert found["test"] == unordered(RING[1:5])


def test_times_may_be_numbers_in_a_list_without_a_header_or_have_zones():
    rows = [f"{u} {v} {10 * (40 - number)}" for number, (u, v) in enumerate(RING)]
    Path("list.txt").write_text("\n".join(rows))
    expected = parts("link", {"time": "day"})
    assert parts("link", {"file": "list.txt", "time": 3}) == expected
    slashed = EDGES.assign(day=EDGES["day"].str.replace("-", "/"))
    assert parts("link", {"time": "day"}, slashed) == expected
    # The clock times rise from row to row, but the zones run faster.
    zoned = [
        f"2024-01-01T12:{row:02}:00-{(78 - 2 * row) // 60:02}:{(78 - 2 * row) % 60:02}"
        for row in range(40)
    ]
    assert parts("link", {"time": "day"}, EDGES.assign(day=zoned)) == expected


def test_named_parts_stay_and_the_classifiers_edges_come_out_of_training():
    found, other = (parts("link", {"part": "set"}, seed=seed) for seed in (0, 1))
    assert (found["validation"], found["test"]) == (unordered(RING[30:34]), unordered(RING[34:]))
    assert found["train"] ^ found["classifier"] == unordered(RING[:30])
    assert len(found["classifier"]) == round(30 / 8)
    assert other["test"] == found["test"]
    assert other["train"] != found["train"]
    assert parts("link", {"part": "set"}, EDGES.iloc[::-1, [3, 0, 1]]) == found


def test_users_and_items_may_share_ids():
    pairs = [(str(user), str((user + step) % 12)) for step in range(3) for user in range(12)]
    table = pd.DataFrame(pairs, columns=["user", "item"]).assign(t=range(36))
    table.to_csv("edges.csv", index=False)
    found = parts("link", {"time": "t"}, data={"edges": "edges.csv", "bipartite": True})
    assert found["test"] == unordered(pairs[32:])


def test_labels_by_their_parts_or_by_time():
    named = {"train": ids(*range(12)), "validation": ids(12, 13), "test": ids(*range(16, 20))}
    assert parts("node", {"part": "set"}, NODES.iloc[::-1, ::-1]) == named
    timed = {"train": ids(*range(10, 20)), "validation": ids(*range(5, 10)), "test": ids(*range(5))}
    assert parts("node", {"time": "joined"}) == timed
    found = parts("node", {"part": "set"}, NODES[NODES["set"] != "valid"], labels_per_class=3)
    assert [len(found[name]) for name in named] == [6, 4, 4]
    assert found["train"] ^ found["validation"] < named["train"]


@given(st.lists(st.integers(0, 40), min_size=60, max_size=200))
def test_every_part_ends_before_the_next_begins(times):
    times = np.array([*times, *range(41)] * 2 + [*range(41)] * 40, dtype=float)
    found = parts_by_time(times, [0.7, 0.1, 0.1, 0.1], "")
    assert all(times[found == part].max() < times[found == part + 1].min() for part in range(3))
    largest_tie = np.unique(times, return_counts=True)[1].max()
    assert abs((found == 0).sum() - 0.7 * len(times)) <= largest_tie / 2


def first_row(table, **values):
    return pd.concat([table[:1].assign(**values), table[1:]])


@pytest.mark.parametrize(
    ("task", "keys", "table", "message"),
    [
        ("link", {"part": "set"}, first_row(EDGES, set="tset"), "line 2.*'tset' is none of train"),
        ("link", {"part": "set"}, first_row(EDGES, set=""), "an empty cell is no part"),
        ("link", {"part": "set"}, EDGES[1:], "lacks 1 of the graph's edges, such as 'n0' to 'n1'"),
        ("link", {"part": "set"}, first_row(EDGES, to="n9"), "starts a pair that is no edge"),
        ("link", {"part": "set"}, first_row(EDGES, to="N1"), "'N1' is no id of the graph"),
        ("link", {"part": "set"}, pd.concat([EDGES, EDGES[:1].assign(set="test")]), "answer away"),
        ("link", {"part": "set"}, EDGES.assign(set="train"), "no edge for the test part"),
        ("link", {"part": "sett"}, EDGES, "Did you mean 'set'"),
        ("link", {"time": "day"}, first_row(EDGES, day="01/02/2024"), "'01/02/2024' is no date"),
        ("link", {"time": "day"}, EDGES.assign(day="01.02.2024"), "as in 2024-01-31"),
        ("link", {"time": "day"}, first_row(EDGES, day="2024-02-30"), "is no date"),
        ("link", {"time": "day"}, first_row(EDGES, day="2024-02-01T10:00Z"), "no time zone"),
        ("link", {"time": "day"}, first_row(EDGES, day=""), "is no time"),
        ("link", {"time": "day"}, EDGES.assign(day=[1, 2] * 20), "too few different times"),
        ("link", {}, EDGES, "either under `part` or under `time`"),
        ("link", {"file": "absent.csv", "part": "set"}, None, "There is no file absent.csv"),
        ("node", {"part": "set"}, first_row(NODES, id="n99"), "'n99' is no id of the graph"),
        ("node", {"part": "set"}, NODES[:16], "no labelled node for the test part"),
        ("node", {"part": "set"}, NODES[::2], "gives training no node of class '1'"),
    ],
)
def test_a_wrong_table_is_refused(task, keys, table, message):
    with pytest.raises(InputError, match=message):
        parts(task, keys, table)


def test_an_edited_table_gives_a_new_split_of_the_same_graph():
    views = []
    for table in (EDGES, first_row(EDGES, set="test")):
        table.to_csv("split.csv", index=False)
        views.append(planned("link", {"file": "split.csv", "part": "set"})["view"])
    assert views[0].path != views[1].path
    assert views[0].input_paths == views[1].input_paths
    with pytest.raises(InputError, match="keep_connected can't move"):
        planned("link", {"part": "set"}, keep_connected=TREES[0])
