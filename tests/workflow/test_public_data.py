import shutil

import pandas as pd
import pytest

from studies import served

# Nodes, edges, inter, intra and r, counted independently on each simple graph.
EXPECTED = {
    ("polblogs", "party"): (1490, 16715, 1575, 15140, 0.8114),
    ("facebook-e", "gender"): (4039, 88234, 37396, 48086, 0.0894),
    ("lastfm", "country"): (7624, 27806, 3507, 24299, 0.8562),
    ("facebook-p", "page_type"): (22470, 170823, 19590, 151233, 0.8206),
    ("dblp", "continent"): (3980, 6585, 686, 5899, 0.8346),
    ("nba", "country"): (403, 10621, 2935, 7686, 0.2177),
    ("movielens-100k", "gender"): (2625, 100000, None, None, None),
    ("german", "Gender"): (1000, 21742, 4244, 17498, 0.5249),
    ("bail", "WHITE"): (18876, 311870, 149049, 162821, 0.0429),
    ("credit", "Age"): (30000, 137377, 16627, 120750, 0.0935),
    ("cora", "class"): (2708, 5278, 1003, 4275, 0.7711),
    ("citeseer", "class"): (3312, 4536, 1190, 3346, 0.6731),
    ("polbooks", "leaning"): (105, 441, 70, 371, 0.7233),
    ("rice", "age_group"): (445, 9660, 1706, 7954, 0.2727),
    ("twitter", "group"): (3753, 6993, 1933, 5060, 0.4183),
    ("ppi", ""): (3890, 37845, None, None, None),
    ("wikipedia", ""): (4777, 92295, None, None, None),
    ("fb15k-237", ""): (14541, 247294, None, None, None),
}
POLBOOKS = {"datasets": ["polbooks"], "methods": ["degree"], "seeds": [0], "permutations": 0}


def test_table_3_from_the_mirror(tmp_path, snakemake, mirror):
    study = POLBOOKS | {"tables": [3], "data_mirror": str(mirror)}
    done = snakemake(tmp_path, study)
    assert done.returncode == 0, done.stdout
    table = pd.read_csv(tmp_path / "results/tables/table3.csv").fillna({"attribute": ""})
    rows = table.set_index(["dataset", "attribute"])
    for key, expected in EXPECTED.items():
        found = rows.loc[key, ["nodes", "edges", "inter", "intra", "r"]]
        assert [None if pd.isna(v) else round(v, 4) for v in found] == list(expected), key
    absent = table[table["nodes"].isna()]
    assert set(absent["dataset"]) == {"pokec-z", "pokec-n", "movielens-1m", "reddit", "google-plus"}
    assert absent["note"].str.contains("Put it at").all()
    assert "Nothing to be done" in snakemake(tmp_path, study).stdout


@pytest.fixture
def own_mirror(tmp_path):
    (tmp_path / "served/polbooks").mkdir(parents=True)
    with served(tmp_path / "served") as server:
        yield server


def test_the_download_rule_refuses_a_wrong_file_and_keeps_a_right_one(
    tmp_path, snakemake, mirror, own_mirror
):
    folder, file = own_mirror.folder, "polbooks/polbooks.gml"
    study = POLBOOKS | own_mirror.config
    (folder / file).write_text("graph [ ]")
    refused = snakemake(tmp_path, study)
    assert refused.returncode != 0
    assert (
        "Wrong checksum" in pd.read_parquet(tmp_path / "results/partial/runs.parquet")["reason"][0]
    )
    assert not (tmp_path / "results/downloads" / file).exists()

    shutil.copyfile(mirror / file, folder / file)
    done = snakemake(tmp_path, study)
    assert done.returncode == 0, done.stdout
    assert "Nothing to be done" in snakemake(tmp_path, POLBOOKS).stdout

    again = snakemake(tmp_path, study | {"seeds": [1]}, "--forcerun", "download")
    assert again.returncode == 0, again.stdout
    assert set(pd.read_parquet(tmp_path / "results/runs.parquet")["seed"]) == {1}
