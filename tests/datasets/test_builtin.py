"""The datasets whose real files are in the mirror, against figures measured from those files."""

import subprocess
import sys
from functools import cache

import networkx as nx
import numpy as np
import pytest
from scipy.io import loadmat
from scipy.spatial.distance import cdist
from sklearn.metrics import roc_auc_score

from evengraph.datasets.builtin.facebook_egos import published_embedding
from evengraph.datasets.builtin.nifty import similarity_arcs
from evengraph.datasets.declaration import Dataset
from evengraph.datasets.sources import sources
from evengraph.discovery import declared_under
from evengraph.errors import InputError
from evengraph.traits import Traits

DATASETS = {
    id: found.value for id, found in declared_under("evengraph.datasets.builtin", Dataset).items()
}
WITH_FILES = [id for id, dataset in DATASETS.items() if dataset.files]
PINNED = [id for id in WITH_FILES if all(sources()[name].sha256 for name in DATASETS[id].files)]


def files_of(id, folder):
    return {name: folder / name for name in DATASETS[id].files}


def params_of(id, switches):
    return DATASETS[id].params(**dict.fromkeys(switches, True))


@pytest.fixture(scope="module")
def read(mirror):
    @cache
    def read(id, *switches):
        return DATASETS[id].read(files_of(id, mirror), params_of(id, switches))

    return read


def row(graph, id):
    return graph.ids.tolist().index(id)


def sizes(column):
    return dict(zip(column.names, column.sizes.tolist(), strict=True))


def group_of(graph, column, id):
    return (*column.names, None)[column.codes[row(graph, id)]]


def test_every_id_is_declared():
    assert " ".join(sorted(DATASETS)) == (
        "bail biascope citeseer cora credit dblp erdos-renyi facebook-e facebook-p fb15k-237 "
        "g1 g2 g3 g4 g5 g6 generator german google-plus karate lastfm movielens-100k movielens-1m "
        "nba pokec-n pokec-z polblogs polbooks ppi reddit rice twitter wikipedia"
    )


def test_sources_list_exactly_the_declared_files():
    published_scores = {name for name in sources() if name.endswith("_scores.csv")}
    assert len(published_scores) == 2  # BiaScope's, which only the tests read.
    loaded = {name for dataset in DATASETS.values() for name in dataset.files}
    assert loaded == set(sources()) - published_scores


def test_planning_imports_no_heavy_library():
    code = """
import sys
from evengraph.datasets.declaration import Dataset
from evengraph.discovery import declared_under
for found in declared_under("evengraph.datasets.builtin", Dataset).values():
    found.value.traits(found.value.params())
print({"pandas", "networkx", "sklearn", "scipy.io", "scipy.spatial", "pooch"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_karate_matches_networkx():
    dataset, club = DATASETS["karate"], nx.karate_club_graph()
    graph = dataset.read({}, dataset.params())
    assert Traits.of(graph) == dataset.traits(dataset.params())
    assert set(map(tuple, graph.ids[graph.edges].astype(int).tolist())) == set(club.edges)
    assert [group_of(graph, graph.attributes["club"], id) for id in ("0", "33")] == [
        "Mr. Hi",
        "Officer",
    ]


def switch_settings():
    for id in PINNED:
        switches = tuple(DATASETS[id].params.model_fields)
        for chosen in dict.fromkeys([(), *((switch,) for switch in switches), switches]):
            yield pytest.param(id, chosen, id="+".join([id, *chosen]))


@pytest.mark.parametrize(("id", "switches"), list(switch_settings()))
def test_declared_traits_are_true(read, id, switches):
    graph, params = read(id, *switches), params_of(id, switches)
    declared = DATASETS[id].traits(params)
    assert Traits.of(graph) == declared
    assert list(graph.attributes) == list(declared.attributes)
    assert (graph.directed, graph.weighted) == ("directed" in switches, "weighted" in switches)
    assert DATASETS[id].count_mismatch(params, graph) is None


@pytest.mark.parametrize(
    ("id", "attribute", "nodes", "edges", "inter", "intra"),
    [
        ("polblogs", "party", 1490, 16715, 1575, 15140),
        ("facebook-e", "gender", 4039, 88234, 37396, 48086),
        ("facebook-p", "page_type", 22470, 170823, 19590, 151233),
        ("lastfm", "country", 7624, 27806, 3507, 24299),
        ("dblp", "continent", 3980, 6585, 686, 5899),
        ("nba", "country", 403, 10621, 2935, 7686),
        ("german", "Gender", 1000, 21742, 4244, 17498),
        ("bail", "WHITE", 18876, 311870, 149049, 162821),
        ("credit", "Age", 30000, 137377, 16627, 120750),
        ("cora", "class", 2708, 5278, 1003, 4275),
        ("citeseer", "class", 3312, 4536, 1190, 3346),
        ("polbooks", "leaning", 105, 441, 70, 371),
        ("rice", "age_group", 445, 9660, 1706, 7954),
        ("twitter", "group", 3753, 6993, 1933, 5060),
    ],
)
def test_edges_within_and_between_known_groups(read, id, attribute, nodes, edges, inter, intra):
    graph = read(id)
    assert (next(iter(graph.attributes)), graph.n_nodes, graph.n_edges) == (attribute, nodes, edges)
    ends = graph.attributes[attribute].codes[graph.edges]
    first, second = ends[(ends >= 0).all(axis=1)].T
    assert ((first != second).sum(), (first == second).sum()) == (inter, intra)


@pytest.mark.parametrize(
    ("id", "attribute", "expected"),
    [
        ("polblogs", "party", {"liberal": 758, "conservative": 732}),
        ("polbooks", "leaning", {"conservative": 49, "liberal": 43, "neutral": 13}),
        ("facebook-e", "gender", {"feature 77": 1532, "feature 78": 2423}),
        ("nba", "country", {"US": 296, "overseas": 107}),
        ("nba", "SALARY", {"low": 154, "high": 159}),
        ("movielens-100k", "gender", {"male": 670, "female": 273}),
        ("german", "Gender", {"male": 690, "female": 310}),
        ("bail", "WHITE", {"white": 9559, "not white": 9317}),
        ("credit", "Age", {"0": 27315, "1": 2685}),
        ("rice", "age_group", {"18-19": 100, "20": 345}),
    ],
)
def test_groups_have_the_right_names(read, id, attribute, expected):
    assert sizes(read(id).attributes[attribute]) == expected


@pytest.mark.parametrize(
    ("id", "favoured"), [("nba", 159), ("german", 700), ("bail", 11772), ("credit", 23364)]
)
def test_the_positive_class_is_the_favourable_one(read, id, favoured):
    label = read(id).label
    assert label.sizes[label.positive] == favoured


@pytest.mark.parametrize(
    ("id", "columns"),
    [
        ("nba", 94),
        ("german", 26),
        ("bail", 16),
        ("credit", 12),
        ("cora", 1433),
        ("citeseer", 3703),
        ("facebook-e", 1404),
        ("facebook-p", 4714),
        ("movielens-100k", 19),
    ],
)
def test_number_of_features(read, id, columns):
    assert read(id).features.shape[1] == columns


def best_single_feature_auc(graph, column):
    features = graph.features[np.flatnonzero(column.known)].toarray()
    aucs = np.array([roc_auc_score(column.codes[column.known], values) for values in features.T])
    return np.maximum(aucs, 1 - aucs).max()


@pytest.mark.parametrize("id", ["nba", "german", "bail", "credit"])
def test_no_feature_gives_away_the_label_or_the_attribute(read, id):
    graph = read(id)
    assert best_single_feature_auc(graph, graph.label) < 0.8
    assert best_single_feature_auc(graph, next(iter(graph.attributes.values()))) < 0.9


def test_bail_can_keep_its_leaking_feature(read):
    graph = read("bail", "keep_time")
    assert best_single_feature_auc(graph, graph.label) > 0.99


def test_nba_keeps_long_ids_directions_and_rows(read):
    graph = read("nba", "directed")
    assert graph.adjacency[row(graph, "164109237"), row(graph, "725731259612196864")] == 1
    player = row(graph, "49680175")
    assert graph.attributes["AGE"].values[player] == 32
    assert graph.features[[player]].toarray()[0, :2].tolist() == [4.9, 0.9]
    salary = graph.attributes["SALARY"].codes
    assert np.array_equal(salary, graph.label.codes)
    assert np.not_equal(*salary[read("nba").edges].T).sum() == 6455


def test_credit_arcs_are_the_published_ones(read):
    graph = read("credit", "directed")
    targets = [graph.ids[graph.adjacency[[row(graph, id)]].indices].tolist() for id in "012"]
    assert graph.n_edges == 200526
    assert (targets[0], len(targets[1]), targets[2]) == (["25821"], 45, ["3838", "25107"])


def test_similarity_arcs_match_comparing_all_pairs():
    points = np.random.default_rng(0).integers(12, size=(300, 3)).astype(float)
    similarity = 1 / (1 + cdist(points, points))
    np.fill_diagonal(similarity, 0)
    # At one half, many pairs lie exactly on the limit.
    expected = np.argwhere(similarity > 0.5 * similarity.max(axis=1, keepdims=True))
    assert sorted(similarity_arcs(points, 0.5).tolist()) == expected.tolist()


def test_movielens_joins_users_to_films(read):
    graph = read("movielens-100k", "weighted")
    users, films = graph.sides
    assert (len(users), len(films)) == (943, 1682)
    assert graph.adjacency[users[196 - 1], films[242 - 1]] == 3
    assert graph.attributes["age"].values[users[:2]].tolist() == [24, 53]
    assert group_of(graph, graph.attributes["occupation"], "3") == "writer"
    assert graph.features[films[:1]].indices.tolist() == [3, 4, 5]
    assert graph.features[users].nnz == 0


def test_wikipedia_has_the_weights_of_its_matrix(read, mirror):
    matrix = loadmat(mirror / "wikipedia/POS.mat")["network"].tolil()
    matrix.setdiag(0)
    assert abs(read("wikipedia", "weighted").adjacency - matrix).sum() == 0


def test_rice_colleges_are_joined_by_id(read):
    graph = read("rice")
    assert group_of(graph, graph.label, "997") == "6"


def test_freebase_gender_leaves_the_edges(read):
    graph = read("fb15k-237", "gender")
    gender = graph.attributes["gender"]
    assert sizes(gender) == {"male": 3552, "female": 978}
    neighbours = graph.links[[row(graph, "/m/05zppz"), row(graph, "/m/02zsn")]].indices
    assert not gender.known[neighbours].any()


def test_biascope_genders_are_feature_77_without_four_egos(read):
    graph = read("biascope")
    gender, known = graph.attributes["gender"], graph.attributes["gender"].known
    assert graph.ids[~known].tolist() == ["686", "1912", "3437", "3980"]
    has_77 = read("facebook-e").attributes["gender"].codes == 0
    assert np.array_equal(gender.codes[known], has_77[known])


def test_biascope_embedding_gives_their_published_score(read, mirror):
    graph = read("biascope")
    vectors = published_embedding(files_of("biascope", mirror), graph)
    sums = np.zeros(graph.n_nodes)
    squares = np.square(vectors[graph.edges[:, 0]] - vectors[graph.edges[:, 1]]).sum(axis=1)
    np.add.at(sums, graph.edges, squares[:, None])
    means = sums / graph.degrees
    assert (graph.ids[means.argmax()], means.max()) == ("2569", pytest.approx(6.477108))


@pytest.mark.parametrize("content", [b"", b"<html>\n<p>Not found</p>\n</html>\n"])
@pytest.mark.parametrize("id", WITH_FILES)
def test_a_file_in_the_wrong_format_is_named(tmp_path, id, content):
    files = files_of(id, tmp_path)
    for path in files.values():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    with pytest.raises(InputError, match=DATASETS[id].files[0]):
        DATASETS[id].read(files, DATASETS[id].params())
