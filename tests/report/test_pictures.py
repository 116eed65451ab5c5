import numpy as np
import pytest
from sklearn.manifold import trustworthiness

from evengraph.report import projections
from evengraph.report.layout import spring_layout
from evengraph.report.projections import neighbour_map, principal_components
from samples import random_graph


def test_the_layout_draws_linked_nodes_close_but_apart():
    graph, rng = random_graph(n=400, n_groups=4), np.random.default_rng(0)
    points = spring_layout(graph.links, rng.normal(size=(400, 2)))
    linked, any_two = (
        np.linalg.norm(points[pairs[:, 0]] - points[pairs[:, 1]], axis=1)
        for pairs in (graph.edges, rng.integers(400, size=(2000, 2)))
    )
    assert 0.1 < np.median(linked) / np.median(any_two) < 0.6


def test_pca_keeps_the_distances_of_a_plane_far_from_the_origin():
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(200, 2)) @ rng.normal(size=(2, 6)) + 1e7
    points, variance = principal_components(vectors)
    assert variance == pytest.approx(1)
    distances = (np.linalg.norm(rows - rows[0], axis=1) for rows in (points, vectors))
    np.testing.assert_allclose(*distances, atol=1e-6)


@pytest.mark.parametrize("landmarks", [5_000, 300])
def test_the_neighbour_map_keeps_neighbours_that_pca_loses(landmarks, monkeypatch):
    monkeypatch.setattr(projections, "LANDMARKS", landmarks)
    vectors = 10 * np.eye(20).repeat(30, axis=0) + np.random.default_rng(0).normal(size=(600, 20))
    linear, _ = principal_components(vectors)
    kept = trustworthiness(vectors, neighbour_map(vectors, linear), n_neighbors=20)
    assert kept > 0.97 > trustworthiness(vectors, linear, n_neighbors=20)
