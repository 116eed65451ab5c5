"""The loaders that have not met their real files, on made-up samples in the documented formats."""

import bz2
import json
import tarfile
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import networkx as nx
import numpy as np
import pytest

from evengraph.datasets.builtin import reddit
from evengraph.datasets.builtin.google_plus import GOOGLE_PLUS, PYGDEBIAS_EGO
from evengraph.datasets.builtin.movielens import MOVIELENS_1M
from evengraph.datasets.builtin.pokec import POKEC_N, POKEC_Z
from evengraph.datasets.declaration import Counts
from evengraph.errors import InputError
from evengraph.traits import Traits

ANN, BOB, CAT, DAN = (f"10000000000000000000{digit}" for digit in "1234")
AGE_CODES = [1, 18, 25, 35, 45, 50, 56]


def read(dataset, files, **params):
    return dataset.read(files, dataset.params(**params))


def groups(column):
    return [(*column.names, None)[code] for code in column.codes]


def paths(dataset, folder):
    return {name: folder / name.split("/")[1] for name in dataset.files}


def pokec_sample(dataset, folder):
    files = paths(dataset, folder)
    users, arcs = files.values()
    users.write_text(
        "user_id,public,completion_percentage,gender,region,AGE,I_am_working_in_field,hobby\n"
        "12.0,0,10,1.0,1,31.0,0,1\n4,1,60,1.0,0,24.0,-1,1\n9,0,35,0.0,1,0.0,2,0\n"
    )
    arcs.write_text("4\t9\n9\t4\n12\t4\n")
    return files


def movielens_sample(dataset, folder):
    files = paths(dataset, folder)
    users = (f"{n + 1}::{'FM'[n % 2]}::{AGE_CODES[n % 7]}::{n}::0000{n}\n" for n in range(21))
    films = "1::Café: Noir (1990)::Drama|War\n20::B (1991)::Comedy\n30::Unseen (1992)::Drama\n"
    with ZipFile(*files.values(), "w") as archive:
        archive.writestr("ml-1m/users.dat", "".join(users))
        archive.writestr("ml-1m/movies.dat", films.encode("latin-1"))
        archive.writestr("ml-1m/ratings.dat", "1::20::4::970000000\n2::1::3::970000050\n")
    return files


def google_sample(dataset, folder):
    files = paths(dataset, folder)
    members = {
        f"{PYGDEBIAS_EGO}.edges": f"{ANN} {BOB}\n{BOB} {ANN}\n{CAT} {ANN}\n",
        f"{PYGDEBIAS_EGO}.feat": f"{BOB} 0 1 0 0\n{ANN} 1 0 0 1\n{CAT} 0 0 0 1\n{DAN} 0 0 1 0\n",
        f"{PYGDEBIAS_EGO}.featnames": "0 gender:1\n1 gender:2\n2 gender:3\n3 place:New York\n",
        "7.edges": f"{DAN} {BOB}\n",
        "7.feat": f"{BOB} 1 0 1\n{DAN} 0 1 0\n",
        "7.featnames": "0 job_title:cook\n1 gender:1\n2 gender:2\n",
    }
    with tarfile.open(*files.values(), "w:gz") as archive:
        for name, text in members.items():
            member = tarfile.TarInfo(f"gplus/{name}")
            member.size = len(text)
            archive.addfile(member, BytesIO(text.encode()))
    return files


def reddit_memberships():
    """Users join the early subreddits most, so that peeling to the 10-core takes several rounds."""
    joined = np.random.default_rng(0).random((130, 200)) < 0.7 / (1 + np.arange(200) / 4)
    joined[:60, :120] |= np.random.default_rng(1).random((60, 120)) < 0.2
    return [(f"u{user}", f"s{subreddit}") for user, subreddit in np.argwhere(joined)]


def reddit_sample(dataset, folder):
    files = paths(dataset, folder)
    comments = 2 * reddit_memberships() + [("[deleted]", f"s{n}") for n in range(200)]
    lines = (json.dumps({"author": a, "body": "hi", "subreddit": s}) + "\n" for a, s in comments)
    files[reddit.COMMENTS].write_bytes(bz2.compress("".join(lines).encode()))
    return files


@pytest.mark.parametrize(
    ("dataset", "sample", "given"),
    [
        (POKEC_Z, pokec_sample, {}),
        (POKEC_N, pokec_sample, {"directed": True}),
        (MOVIELENS_1M, movielens_sample, {}),
        (MOVIELENS_1M, movielens_sample, {"weighted": True}),
        (GOOGLE_PLUS, google_sample, {}),
        (GOOGLE_PLUS, google_sample, {"directed": True}),
        (reddit.REDDIT, reddit_sample, {}),
    ],
)
def test_a_sample_has_the_declared_traits_but_not_the_counts(tmp_path, dataset, sample, given):
    params = dataset.params(**given)
    graph = dataset.read(sample(dataset, tmp_path), params)
    counts = {"nodes", "edges"}
    declared = dataset.traits(params)
    assert Traits.of(graph).model_dump(exclude=counts) == declared.model_dump(exclude=counts)
    assert list(graph.attributes) == list(declared.attributes)
    assert f"has {graph.n_nodes} nodes" in dataset.count_mismatch(params, graph)
    assert dataset.count_mismatch(dataset.params(**given, check_counts=False), graph) is None


def test_counts_are_compared_without_direction(tmp_path):
    params = POKEC_Z.params(directed=True)
    graph = POKEC_Z.read(pokec_sample(POKEC_Z, tmp_path), params)

    def mismatch(counts):
        return replace(POKEC_Z, published_counts=lambda _: counts).count_mismatch(params, graph)

    assert mismatch(Counts(nodes=(3, 4), edges=(2, 2))) is None
    assert mismatch(Counts(nodes=(3, 4), edges=(3, 3)))
    assert mismatch(Counts(nodes=(2, 2), edges=(2, 2)))
    assert "67,796 to 67,797 nodes and 617,958 edges" in POKEC_Z.count_mismatch(params, graph)


def test_pokec(tmp_path):
    graph = read(POKEC_Z, pokec_sample(POKEC_Z, tmp_path))
    assert graph.ids.tolist() == ["4", "9", "12"]
    assert graph.ids[graph.edges].tolist() == [["4", "9"], ["4", "12"]]
    assert groups(graph.attributes["region"]) == ["0", "1", "1"]
    assert groups(graph.attributes["gender"]) == ["1", "0", "1"]
    np.testing.assert_equal(graph.attributes["AGE"].values, [24, np.nan, 31])
    assert groups(graph.label) == [None, "1", "0"]
    assert graph.features.toarray().tolist() == [[1, 60, 1], [0, 35, 0], [0, 10, 1]]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (0, "region", "area", "region"),
        (0, "60,1.0,0", "60,1.0,7", "found 7"),
        (0, "12.0,", "9,", "'9' names two nodes"),
        (1, "12", "13", "'13' is not among the nodes"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, file, old, new, message):
    files = pokec_sample(POKEC_Z, tmp_path)
    path = files[POKEC_Z.files[file]]
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=f"{path.name}.*{message}"):
        read(POKEC_Z, files)


def test_movielens_1m(tmp_path):
    graph = read(MOVIELENS_1M, movielens_sample(MOVIELENS_1M, tmp_path), weighted=True)
    _, films = graph.sides
    assert graph.ids[films].tolist() == ["1", "20", "30"]
    assert graph.ids[graph.edges].tolist() == [["1", "20"], ["2", "1"]]
    assert graph.weights.tolist() == [4, 3]
    second_user = [groups(column)[1] for column in graph.attributes.values()]
    assert second_user == ["male", "1", "18-24"]
    assert graph.features[films].toarray().tolist() == [[0, 1, 1], [1, 0, 0], [0, 1, 0]]


def test_google_plus_tells_21_digit_ids_apart(tmp_path):
    graph = read(GOOGLE_PLUS, google_sample(GOOGLE_PLUS, tmp_path), directed=True)
    assert graph.ids[graph.edges].tolist() == [[ANN, BOB], [BOB, ANN], [CAT, ANN]]
    assert groups(graph.attributes["gender"]) == ["1", "2", None, "3"]
    assert graph.features.toarray().tolist() == [[1], [0], [1], [0]]


def test_google_plus_reads_the_ego_asked_for(tmp_path):
    files = google_sample(GOOGLE_PLUS, tmp_path)
    graph = read(GOOGLE_PLUS, files, ego=7)
    assert (graph.ids.tolist(), groups(graph.attributes["gender"])) == ([BOB, DAN], ["2", "1"])
    assert GOOGLE_PLUS.count_mismatch(GOOGLE_PLUS.params(ego=7), graph) is None
    with pytest.raises(InputError, match=f"no ego {ANN}"):
        read(GOOGLE_PLUS, files, ego=int(ANN))


def chosen_subreddits(graph):
    return [note.split("r/")[1].split(",")[0] for note in graph.notes]


def test_reddit_is_the_core_without_the_chosen_subreddits(tmp_path, monkeypatch):
    monkeypatch.setattr(reddit, "COMMENTS_PER_BATCH", 500)
    graph = read(reddit.REDDIT, reddit_sample(reddit.REDDIT, tmp_path))
    core, chosen = nx.k_core(nx.Graph(reddit_memberships()), 10), chosen_subreddits(graph)
    assert len(set(chosen)) == 10
    for subreddit, column in zip(chosen, graph.attributes.values(), strict=True):
        assert set(graph.ids[np.array(groups(column)) == "yes"]) == set(core[subreddit])
    core.remove_nodes_from(chosen)
    assert set(graph.ids) == set(core)
    assert set(map(frozenset, graph.ids[graph.edges])) == set(map(frozenset, core.edges))


def test_reddit_draws_by_seed_and_skips_the_largest_subreddits(tmp_path):
    files = reddit_sample(reddit.REDDIT, tmp_path)
    draws = [chosen_subreddits(read(reddit.REDDIT, files, seed=seed)) for seed in [0, *range(12)]]
    assert draws[0] == draws[1] != draws[2]
    core = nx.k_core(nx.Graph(reddit_memberships()), 10)
    degrees = sorted((degree for node, degree in core.degree if node[0] == "s"), reverse=True)
    assert all(degrees[105] <= core.degree[name] <= degrees[5] for name in np.ravel(draws))
