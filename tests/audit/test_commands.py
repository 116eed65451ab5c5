from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import evengraph
from evengraph.audit import limits
from evengraph.audit.gate import Gate

GRAPH = "--edges edges.csv --nodes people.csv --sensitive gender"
AUDIT = f"audit {GRAPH} --out out --no-page --resamples 0 --permutations 0"


@pytest.fixture
def command(command):
    people = pd.read_csv("people.csv")
    people[["id", "age", "grade"]].to_csv("vectors.csv", index=False)
    people.assign(prediction=people.gender.map({"male": "yes", "female": "no"})).to_csv(
        "guesses.csv", index=False, columns=["id", "prediction"]
    )
    np.save("vectors.npy", people[["age", "grade"]])
    return command


@pytest.mark.parametrize(
    ("condition", "status", "said"),
    [
        ("statistical_parity>0.9", 3, "holds for guesses, gender: it is 1."),
        ("statistical_parity[gender]>1", 0, "Passed"),
        ("disparate_impact<=0", 3, "Failed"),
        ("statistical_parit>0.9", 2, "Did you mean 'statistical_parity'?"),
        ("statistical_parity[sex]>0.9", 2, "Unknown attribute 'sex'"),
        ("equal_opportunity>0.9", 2, "no true labels were given"),
        ("representation_bias>0.7", 2, "names nothing that this audit measured"),
        ("representation_bias<0.3", 2, "distance from 0.5"),
        ("statistical_parity>nan", 2, "is no condition"),
    ],
)
def test_the_gate(command, condition, status, said):
    result = command(f"{AUDIT} --predictions guesses.csv --fail-if '{condition}'")
    assert (result.exit_code, said in result.output) == (status, True), result.output


def test_the_gate_takes_the_worse_attackers_distance_from_chance():
    names = ["representation_bias" + form for form in ("", "_nonlinear", "_distance")]
    metrics = pd.DataFrame(
        {"embedding": "e", "attribute": "s", "metric": names, "value": [0.55, 0.2, 0.8 - 0.5]}
    )
    for metric in names[:2]:
        assert list(Gate.parse(f"{metric}>0.79").failures(metrics))
        assert not list(Gate.parse(f"{metric}>0.8").failures(metrics))


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("", "nothing to audit"),
        ("--embedding absent.csv", "Can't open absent.csv"),
        ("--embedding vectors.npy", "--embedding-ids"),
        ("--embedding vectors.csv --embedding-ids edges.csv", "belongs to a .npy"),
        ("--embedding vectors.csv --embedding vectors.npy", "Two inputs are named 'vectors'"),
        ("--embedding a=vectors.csv --predictions a=guesses.csv", "Two inputs are named 'a'"),
        ("--embedding vectors.csv --score cos", "'dot', 'cosine' or 'distance'"),
        ("--embedding vectors.csv --hops 0", "greater than or equal to 1"),
        ("--embedding vectors.csv --sensitive age --sensitive id", "Name the id column with --id"),
        ("--embedding vectors.csv --test-edges edges.csv", "no new edge"),
        ("--embedding vectors.csv --nodes guesses.csv", "several files"),
        ("--embedding vectors.csv --out edges.csv", "is a file, not a folder"),
        ("--predictions guesses.csv --test-edges edges.csv", "--test-edges judge lists"),
        ("--pairs edges.csv", "needs a column named score or prediction"),
        ("--recommendations edges.csv", "needs a column named rank"),
    ],
)
def test_bad_input_gives_one_message_and_no_files(command, flags, said):
    result = command(f"{AUDIT} {flags}")
    assert result.exit_code == 2
    assert said in result.stderr.splitlines()[-1]
    assert not Path("out").exists()


@pytest.mark.parametrize("limit", ["MOST_PAIRS", "MOST_PRODUCTS", "MOST_STEPS", "MOST_SCORES"])
def test_work_past_a_limit_is_refused_before_it_starts(command, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 999)
    result = command(f"{AUDIT} --embedding vectors.csv")
    assert "the limit is 999" in result.stderr
    assert "Scoring" not in result.stderr


def test_without_lists_the_limit_on_pairs_does_not_apply(command, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PAIRS", 999)
    result = command(f"{AUDIT} --embedding vectors.csv --no-lists")
    assert "not measured, as no lists were made" in result.stdout
    assert set(pd.read_parquet("out/node_scores.parquet").score) == {"individual"}


def test_no_input_is_overwritten(command):
    Path("out").mkdir()
    Path("out/metrics.csv").symlink_to("../vectors.csv")
    for line in (f"{AUDIT} --embedding vectors.csv", f"repair {GRAPH} --out ./edges.csv"):
        assert "would be overwritten" in command(line).stderr
    audit = evengraph.audit_graph(evengraph.load_graph("edges.csv"), {"e": "vectors.csv"})
    with pytest.raises(evengraph.InputError, match="would be overwritten"):
        audit.write("out")


def test_ids_stay_text_from_an_embedding_to_its_audit(command):
    ids = ["007", "7", "NA", "=1+1", "@bob", "123456789012345678901"]
    pd.DataFrame({"source": ids[:-1], "target": ids[1:]}).to_csv("odd.csv", index=False)
    assert command("embed --edges odd.csv --method svd --param dim=2 --out e.csv").exit_code == 0
    result = command("audit --edges odd.csv --embedding e.csv --out out")
    assert "6 nodes have a vector of 2 numbers" in result.stdout
    assert "no sensitive attribute was given" in result.stdout
    assert set(pd.read_parquet("out/node_scores.parquet").node) == set(ids)
    twin = pd.read_csv("out/node_scores.csv", dtype=str, keep_default_na=False)
    assert set(twin.node) == {*ids[:3], "'=1+1", "'@bob", ids[-1]}
    assert len(list(Path("out").iterdir())) == 7


def test_a_two_sided_embedding_goes_into_its_audit(command):
    Path("likes.csv").write_text("user,item\n1,1\n1,2\n2,2\n3,3\n2,4\n")
    command("embed --edges likes.csv --method random --out u.parquet --item-out i.csv.gz")
    result = command(
        "audit --edges likes.csv --embedding u.parquet --item-embedding i.csv.gz --out o --no-page"
    )
    assert "u: 3 users have" in result.stdout
    assert "u: 4 items have" in result.stdout
    sides = pd.read_parquet("o/node_scores.parquet").query("k == 1 and node == '1'").side
    assert sides.tolist() == ["user", "item"]


def test_a_repair_with_all_its_strength_keeps_the_edges_between_groups(command):
    result = command(f"repair {GRAPH} --method fairdrop --param delta=0.5 --out fair.csv")
    assert "Nodes with no edge in it" in result.stdout
    gender, edges = pd.read_csv("people.csv").set_index("id").gender, pd.read_csv("edges.csv")
    between = edges[edges.source.map(gender) != edges.target.map(gender)]
    repaired = pd.read_csv("fair.csv")[["source", "target"]]
    assert set(map(frozenset, repaired.to_numpy())) == set(map(frozenset, between.to_numpy()))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("embed --edges edges.csv --method fairwalk", "needs a sensitive attribute"),
        (f"embed {GRAPH} --method adamic-adar", "gives no embedding"),
        (f"embed {GRAPH} --method svd+flip-greedy", "changes scores"),
        (f"embed {GRAPH} --method svd --param dims=2", "svd: Unknown parameter 'dims'"),
        (f"embed {GRAPH} --param dim", "NAME=VALUE"),
        (f"repair {GRAPH} --method svd", "Unknown repair 'svd'"),
        (f"repair {GRAPH} --protect age", "Unknown attribute 'age'"),
    ],
)
def test_a_method_that_does_not_fit_is_refused(command, line, said):
    result = command(f"{line} --out x.csv")
    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr


def test_a_continuous_attribute_need_not_be_named_twice(command):
    command("embed --edges edges.csv --method svd --param dim=2 --out e.csv")
    flags = "--edges edges.csv --nodes people.csv --continuous age --embedding e.csv --no-page"
    assert "distance correlation of" in command(f"audit {flags} --out o").stdout
