"""Export a view, write results as another program would, and read them back."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evengraph import load_graph
from evengraph.errors import InputError
from evengraph.external.export import write_pairs, write_view
from evengraph.external.folders import view_folder
from evengraph.external.method import EXTERNAL
from evengraph.methods.apply import embed
from evengraph.study.exports import plan_exports
from evengraph.study.plan import Plan
from evengraph.tasks.link.predict import predict
from outside import read_text_table
from samples import random_graph, split_graph

KINDS = [{}, {"directed": True, "weighted": True}, {"bipartite": "users"}]
AWKWARD_IDS = np.array(["007", "7", "7.0", "NA", "=1+1", "a,b", *map("n{}".format, range(54))])


def exported(task="link", seed=0, **kind):
    graph = random_graph(**kind)
    if not graph.bipartite:
        graph = replace(graph, ids=AWKWARD_IDS)
    view, held_out = split_graph(graph, task, seed)
    folder = view_folder("exported", "g", view, 0)
    write_view(view, folder, {})
    if task == "link":
        write_pairs(view, held_out, folder)
    return view, held_out, folder


def read_back(view, **params):
    return embed(EXTERNAL, EXTERNAL.params(dataset="g", **params), view, ("s",), 0)


def named(graph, pairs):
    return set(map(tuple, graph.ids[pairs]))


def shuffled(frame, path):
    frame.sample(frac=1, random_state=0).to_csv(path, index=False)


@pytest.mark.parametrize("kind", KINDS)
def test_the_files_hold_the_training_view_and_no_answer(kind):
    view, held_out, folder = exported(**kind)
    graph, about = view.graph, json.loads((folder / "view.json").read_text())
    items = folder / "item_nodes.csv" if about["bipartite"] else None
    keys = {key: about[key] for key in ("directed", "bipartite")}
    files = folder / "edges.csv", folder / "nodes.csv", items
    again = load_graph(*files, weight="weight", sensitive="s", **keys)
    edges = {frozenset(pair) for pair in named(again, again.edges)}
    assert edges == {frozenset(pair) for pair in named(graph, graph.edges)}
    assert sorted(again.weights) == sorted(graph.weights)
    by_id = [dict(zip(g.ids, g.attributes["s"].codes, strict=True)) for g in (graph, again)]
    assert by_id[0] == by_id[1]
    assert not list(folder.glob("*labels*"))
    pairs = read_text_table(folder / "pairs.csv")
    evaluated = np.vstack([examples.pairs for examples in held_out.evaluated.values()])
    assert list(map(tuple, pairs.to_numpy())) == [
        tuple(graph.ids[list(pair)]) for pair in sorted(set(map(tuple, evaluated)))
    ]


def test_only_the_training_labels_are_exported_and_every_feature():
    view, held_out, folder = exported("node")
    labels, ids = read_text_table(folder / "labels.csv"), view.graph.ids
    training = held_out.classifier
    assert dict(labels.to_numpy()) == {
        ids[node]: training.names[training.codes[node]] for node in np.flatnonzero(training.known)
    }
    assert list(read_text_table(folder / "nodes.csv")) == ["id", "s", "t"]
    features = read_text_table(folder / "features.csv").pivot(index="id", columns="feature")
    np.testing.assert_array_equal(features.loc[ids].astype(float), view.graph.features.toarray())


@pytest.mark.parametrize("kind", KINDS)
def test_vectors_and_pair_scores_are_joined_by_id(kind):
    view, held_out, folder = exported(**kind)
    graph, vectors = view.graph, np.random.default_rng(0).normal(size=(60, 3))
    table = pd.DataFrame(vectors, index=pd.Index(graph.ids, name="id")).add_prefix("x")
    for name, side in zip(("embedding", "item_embedding"), graph.sides, strict=True):
        shuffled(table.iloc[side].reset_index(), folder / f"{name}.csv")
    np.testing.assert_array_equal(read_back(view).embedding, vectors)
    pairs = read_text_table(folder / "pairs.csv")
    pairs["score"] = (
        table["x0"][pairs["source"]].to_numpy() - table["x1"][pairs["target"]].to_numpy()
    )
    shuffled(pairs, folder / "scores.csv")
    scores = predict(read_back(view, scores="scores.csv"), held_out).scores
    for name, examples in held_out.evaluated.items():
        first, second = examples.pairs.T
        np.testing.assert_array_equal(scores[name], vectors[first, 0] - vectors[second, 1])
    shuffled(pairs[1:], folder / "scores.csv")
    with pytest.raises(InputError, match=r"scores\.csv lacks pairs"):
        predict(read_back(view, scores="scores.csv"), held_out)


def test_class_probabilities_are_joined_by_id_and_by_name():
    view, _, folder = exported("node")
    chance = np.linspace(0, 1, 60)
    for columns in ({"score": chance}, {"True": chance, "False": 1 - chance}):
        shuffled(pd.DataFrame(columns | {"id": view.graph.ids}), folder / "p.csv")
        found = read_back(view, scores="p.csv").class_probabilities
        np.testing.assert_array_equal(found, np.column_stack([1 - chance, chance]))


@pytest.mark.parametrize(
    ("task", "key", "text", "message"),
    [
        ("link", "embedding", "id,x\n7,1\n", "no vector for 59 nodes"),
        ("link", "embedding", "id,x\n7,1\n8,1\n", "1 vectors have an id that the exported view"),
        ("link", "scores", "source,target,score\n7,n1,1\n7,n99,1\n", "line 3, column 'target'"),
        ("link", "scores", "source,target,score\n7,n1,1\nn1,7,2\n", "line 3, column 'score'"),
        ("link", "scores", "source,target,value\n7,n1,1\n", "Unknown column 'score'"),
        ("node", "scores", "id,score\n7,1\n", "no row for 59 nodes"),
        ("node", "scores", "id,True\n7,1\n", "no column 'False'"),
        ("node", "scores", "id,score\n{},2\n", "is no probability"),
        ("node", "scores", "id,True,False\n{},1,1\n", "don't sum to 1"),
    ],
)
def test_a_wrong_file_is_refused(task, key, text, message):
    view, _, folder = exported(task)
    header, rows = text.split("\n", 1)
    rows = "".join(rows.format(f'"{node}"') for node in AWKWARD_IDS) if "{}" in rows else rows
    (folder / "mine.csv").write_text(f"{header}\n{rows}")
    with pytest.raises(InputError, match=message):
        read_back(view, **{key: "mine.csv"})


def test_nodes_without_a_vector_get_zeros_only_if_asked():
    view, _, folder = exported()
    (folder / "embedding.csv").write_text("id,x\n7,2\n")
    assert list(read_back(view, absent="zeros").embedding[:, 0]) == [0, 2] + [0] * 58


@pytest.mark.parametrize("task", ["link", "node"])
def test_a_result_of_another_split_is_never_used(task):
    view, _, folder = exported(task)
    with pytest.raises(InputError, match=r"There is no .*embedding\.csv\. Train your method"):
        read_back(view)
    (folder / "embedding.csv").write_text("id,x\n7,2\n")
    other = split_graph(replace(random_graph(), ids=AWKWARD_IDS), task, seed=1)[0]
    with pytest.raises(InputError, match=f"{folder} was trained on another split.*export"):
        read_back(other, absent="zeros")


def test_other_features_or_weights_give_another_folder():
    view, _ = split_graph(random_graph(), "link")
    graph = view.graph
    changed = [
        replace(graph, features=graph.features * 2),
        replace(graph, weights=graph.weights / 2),
    ]
    assert len({view_folder("x", "g", replace(view, graph=g), 0) for g in [graph, *changed]}) == 3


def test_a_changed_file_reruns_its_cell_alone():
    study = {"datasets": ["karate"], "methods": ["external"], "tasks": ["link", "cluster"]}
    file = Path("exported/karate/link/seed-1-0123456789/embedding.csv")
    file.parent.mkdir(parents=True)
    paths = []
    for text in ("a", "a", "b"):
        file.write_text(text)
        paths.append({job.path: job for last in Plan(study).measures for job in last.lineage})
    assert paths[0].keys() == paths[1].keys()
    new = [(job.stage, job.label) for path, job in paths[2].items() if path not in paths[0]]
    assert new == [(s, "karate/link/seed-1/external") for s in ("embed", "predict", "measure")]


def test_a_repair_is_refused_since_the_other_program_never_saw_it():
    with pytest.raises(InputError, match="the repair can't reach"):
        Plan({"datasets": ["karate"], "methods": ["fairdrop+external"]})


def test_a_hidden_attribute_is_hidden_from_the_other_program_too():
    study = {"datasets": "karate", "methods": "external", "tasks": "link", "seeds": 0}
    folders = set()
    for share in (0, 0.25, 0.5):
        plan = Plan(study | {"hidden_share": share})
        (export,), fitted = plan_exports(plan, pairs=False), plan.measures[0].inputs["fitted"]
        assert export.view.stage == ("hide" if share else "split")
        assert export.view.path == fitted.inputs["view"].path
        assert export.dataset == fitted.settings["params"]["dataset"]
        folders.add(export.dataset)
    assert len(folders) == 3


def test_a_protected_attribute_that_is_the_label_is_not_there_to_hide():
    study = {"datasets": "cora", "methods": "external", "tasks": "node", "seeds": 0}
    study |= {"download": True}
    (export,) = plan_exports(Plan(study | {"hidden_share": 0.5}), pairs=False)
    assert (export.view.stage, export.protect) == ("split", ())


def test_scores_alone_are_no_vectors():
    variants = {"theirs": {"base": "external", "params": {"scores": "scores.csv"}}}
    study = {"datasets": "karate", "tasks": "link", "seeds": 0, "variants": variants}
    with pytest.raises(InputError, match="gives no embedding to adjust"):
        Plan(study | {"methods": "theirs+leace"})
    cells = Plan(study | {"methods": ["theirs", "svd"], "link_scorer": "hadamard"}).cells
    assert "gives no vectors" in cells[0].reason
