import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import linalg

from evengraph.errors import FitError
from evengraph.locations import RESOURCES
from evengraph.methods.factorisation import monet
from evengraph.methods.parts import glove_training, line_training, spectra
from evengraph.methods.view import View
from evengraph.metrics.columns import COLUMN_MEASURES
from evengraph.metrics.similarity import laplacian
from samples import builtin, fit_chain, random_graph, small_graph

PATH_4 = small_graph([(0, 1), (1, 2), (2, 3)], "aabb")


def embedding(name, graph, protect=(), **params):
    return fit_chain(name, View(graph, "link"), protect, **params)[1].vectors()


def test_svd_of_a_path():
    vectors = embedding("svd", PATH_4, dim=4)
    assert np.linalg.norm(vectors, axis=0) == pytest.approx(
        [1.618034] * 2 + [0.618034] * 2, abs=1e-6
    )
    np.testing.assert_allclose(
        vectors @ vectors.T, (PATH_4.links @ PATH_4.links).toarray(), atol=1e-9
    )


@pytest.mark.parametrize(("directed", "beta"), [(False, 0.02), (False, 0.3), (True, 0.02)])
def test_hope_at_full_rank_is_the_katz_proximity(directed, beta):
    graph = random_graph(directed=directed)
    step = beta * graph.adjacency.toarray()
    scorer = fit_chain("hope", View(graph, "link"), (), dim=120, beta=beta)[1].scorer
    np.testing.assert_allclose(
        scorer.score_block(np.arange(60), slice(0, 60)),
        np.linalg.solve(np.eye(60) - step, step),
        atol=1e-6,
    )


def test_hope_fails_where_the_directed_sum_diverges():
    with pytest.raises(FitError, match="diverges"):
        embedding("hope", random_graph(directed=True), beta=0.5)


def test_eigenmaps_of_a_path_and_of_a_graph_in_pieces():
    expected = np.array([(1, 0.5, 0.5, 1), (1, 0.5, 0.5, 1)]).T / np.sqrt(3)
    np.testing.assert_allclose(np.abs(embedding("eigenmaps", PATH_4, dim=2)), expected)
    pieces = small_graph([(0, 1), (1, 2), (3, 4), (4, 5), (5, 6)], "a" * 8)
    vectors, degrees = embedding("eigenmaps", pieces, dim=3), pieces.degrees
    np.testing.assert_allclose(vectors.T * degrees @ vectors, np.eye(3), atol=1e-9)
    assert np.diag(vectors.T @ laplacian(pieces.links) @ vectors) == pytest.approx([0.5, 1, 1.5])
    assert not vectors[7].any()


@pytest.mark.parametrize(
    ("name", "directed"),
    [
        ("svd", False),
        ("svd", True),
        ("hope", False),
        ("hope", True),
        ("eigenmaps", False),
        ("spectral", False),
    ],
)
def test_the_sparse_solvers_agree_with_the_dense_ones(name, directed, monkeypatch):
    graph = random_graph(150, directed=directed)
    dense = embedding(name, graph, dim=6)
    monkeypatch.setattr(spectra, "DENSE_NODES", 0)
    np.testing.assert_allclose(embedding(name, graph, dim=6), dense, atol=1e-4)


@pytest.mark.parametrize("dataset", ["facebook-e", "lastfm"])
@pytest.mark.parametrize(
    ("name", "params"), [("svd", {}), ("hope", {"beta": 0.01}), ("eigenmaps", {})]
)
def test_spectra_equal_the_published_ones(mirror, dataset, name, params):
    """On Facebook, HOPE's sum over paths diverges."""
    figures = pd.read_csv(RESOURCES / "published" / "figures.csv")
    rows = figures[
        (figures["dataset"] == f"{dataset.removesuffix('-e')}-spectra")
        & figures["method"].str.startswith(name)
    ]
    graph = builtin(dataset, mirror)
    vectors = embedding(name, graph, dim=64, **params)
    assert len(rows) >= 3
    for row in rows.itertuples():
        measure, _, column = row.metric.rpartition("_")
        found = COLUMN_MEASURES[measure](vectors, graph.links)[int(column) - 1]
        assert found == pytest.approx(row.theirs, abs=row.tolerance), row.figure


def test_line_first_step_worked_example():
    vectors, contexts = np.ones((4, 2), dtype=np.float32), np.zeros((4, 2), dtype=np.float32)
    line_training.descend(
        vectors, contexts, np.array([0]), np.array([[1, 2, 3]]), np.zeros(1), np.array([0.025])
    )
    assert (vectors == 1).all()
    assert contexts[:, 0] == pytest.approx([0, 0.0125, -0.0125, -0.0125])


def test_line_draws_by_weight_and_by_degree():
    assert line_training.noise_chances(small_graph([(0, leaf) for leaf in range(1, 17)], "a" * 17))[
        0
    ] == pytest.approx(1 / 3)
    drawn = line_training.draw(np.array([0.25, 0.75]), 40_000, np.random.default_rng(0))
    assert (drawn[:20_000].mean(), drawn[20_000:].mean()) == pytest.approx((0.75, 0.75), abs=0.01)


@pytest.mark.parametrize(
    ("graph", "order"), [(nx.complete_bipartite_graph(10, 10), 2), (nx.barbell_graph(10, 0), 1)]
)
def test_line_orders_keep_their_own_proximity(graph, order):
    vectors = embedding(
        "line", small_graph(list(graph.edges), "a" * 20), order=order, samples=100_000
    )
    cosines = vectors @ vectors.T
    assert cosines[:10, :10].mean() > cosines[:10, 10:].mean() + 0.3


def test_cooccurrences_worked_example():
    counts = glove_training.cooccurrences([np.array([[0, 1, 2, 1, -1]])], 3, window=2)
    assert counts.toarray().tolist() == [[0, 1, 0.5], [1, 1, 2], [0.5, 2, 0]]
    assert glove_training.entry_weights(np.array([2.0, 50])) == pytest.approx(
        [0.299070, 1], abs=1e-6
    )


def test_projection_worked_example():
    basis, rows = (
        linalg.orth(monet.metadata(PATH_4.attributes["s"])),
        np.array([(1, 2), (3, 0), (5, 1), (7, 5.0)]),
    )
    assert basis.shape == (4, 1)
    np.testing.assert_allclose(
        glove_training.project(rows, basis, 1), [(3, 3), (5, 1), (3, 0), (5, 4)], atol=1e-9
    )
    np.testing.assert_allclose(
        glove_training.project(rows, basis, 0.5), [(2, 2.5), (4, 0.5), (4, 0.5), (6, 4.5)]
    )


@pytest.mark.parametrize("options", [{"n_groups": 3}, {"continuous": True, "unknown": 0.2}])
def test_monet_is_uncorrelated_with_every_protected_attribute(options):
    graph = random_graph(**options)
    columns = np.hstack([monet.metadata(attribute) for attribute in graph.attributes.values()])
    plain, fair = (embedding("monet", graph, ("s", "t"), strength=s) for s in (0, 1))
    assert np.linalg.norm(columns.T @ fair) < 1e-9 < 1 < np.linalg.norm(columns.T @ plain)
    assert not fair[-1].any()


def test_monet_trains_on_the_projected_vectors():
    """Moving the tables within the metadata's span changes no step of training."""
    rng = np.random.default_rng(0)
    basis, start = linalg.orth(rng.normal(size=(20, 2))), 0.3 * rng.normal(size=(2, 20, 4))
    entries, ones, results = rng.integers(20, size=(200, 2)), np.ones(200, np.float32), []
    for shift in (0, 3):
        tables = start.astype(np.float32)
        tables[:, :, :-1] += basis @ np.full((2, 3), shift)
        transforms, shadows = (
            np.full((2, 2, 2), 0.1, np.float32),
            (basis.T @ tables[:, :, :-1]).astype(np.float32),
        )
        squares, single = (
            (np.ones_like(tables), np.ones_like(transforms)),
            np.ascontiguousarray(basis, np.float32),
        )
        glove_training.epoch(
            tables,
            transforms,
            *squares,
            shadows,
            single,
            entries,
            ones,
            ones,
            np.float32(1),
            np.float32(0.05),
            np.float32(np.sqrt(20)),
        )
        np.testing.assert_allclose(shadows, basis.T @ tables[:, :, :-1], atol=1e-4)
        results.append(glove_training.project(tables[0, :, :-1], basis, 1))
    np.testing.assert_allclose(*results, atol=1e-4)
    assert not np.allclose(
        results[0], glove_training.project(start[0, :, :-1], basis, 1), atol=0.01
    )


def test_line_gives_a_node_without_out_edges_a_zero_row():
    arcs = small_graph([(0, 1), (1, 0), (1, 2)], "aaaa", directed=True)
    assert embedding("line", arcs).any(axis=1).tolist() == [True, True, False, False]
