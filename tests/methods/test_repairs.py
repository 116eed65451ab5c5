from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import cdist

from evengraph.errors import FitError
from evengraph.methods.apply import repair
from evengraph.methods.parts import transport
from evengraph.methods.repair import fairot
from evengraph.methods.view import View
from evengraph.metrics.mixing import assortativity
from samples import METHODS, any_graph, builtin, fit_chain, random_graph, small_graph


def repaired(name, graph, **params):
    protect = tuple(graph.attributes)[:1]
    return repair(METHODS[name], METHODS[name].params(**params), View(graph, "link"), protect, 0)


def repaired_rows(graph, **params):
    codes = graph.attributes["s"].codes
    members = [np.flatnonzero(codes == code) for code in range(codes.max() + 1)]
    rng = np.random.default_rng(0)
    shifts = fairot.row_shifts(graph.adjacency, members, fairot.Params(**params), rng)
    return (graph.adjacency + shifts).toarray(), members


def clouds(*sizes):
    rng = np.random.default_rng(0)
    points = [sparse.csr_array(rng.random((size, 6))) for size in sizes]
    return [transport.Cloud(p, np.full(p.shape[0], 1 / p.shape[0])) for p in points]


def test_fairot_worked_example():
    path = small_graph([(0, 1), (1, 2), (2, 3)], "aabb")
    rows = np.array([[0, 1, 0, 0.5], [0.5, 0, 1, 0]] * 2)
    np.testing.assert_allclose(repaired_rows(path)[0], rows)
    np.testing.assert_allclose(
        repaired("fairot", path).graph.adjacency.toarray(), (rows + rows.T) / 2
    )


@given(any_graph, st.sampled_from([{}, {"block_size": 25}, {"eta": 1, "steps": 3}]))
def test_fairot_gives_all_groups_one_mean_row_and_leaves_unknown_rows(graph, params):
    original = graph.adjacency.toarray()
    rows, members = repaired_rows(graph, **params)
    known = graph.attributes["s"].known
    for group in members:
        np.testing.assert_allclose(
            rows[group].mean(axis=0), original[known].mean(axis=0), atol=1e-9
        )
    np.testing.assert_array_equal(rows[~known], original[~known])
    assert -1e-9 <= rows.min() <= rows.max() <= original.max() + 1e-9


def test_the_exact_plan_is_the_cheapest_matching():
    first, second = clouds(6, 6)
    cost = cdist(first.points.toarray(), second.points.toarray())
    np.testing.assert_allclose(transport.squared_distances(first, second), cost**2)
    best = min(cost[range(6), matching].mean() for matching in permutations(range(6)))
    assert transport.exact_plan(first, second, cost).multiply(cost).sum() == pytest.approx(best)


def test_a_solver_that_stops_early_fails_the_fit(monkeypatch):
    monkeypatch.setattr(transport, "PIVOTS_PER_POINT", 1)
    first, second = clouds(50, 60)
    with pytest.raises(FitError, match="no optimal plan"):
        transport.exact_plan(first, second, transport.squared_distances(first, second))


def test_the_barycentre_equals_pots_from_the_same_start():
    parts, shares = clouds(7, 5, 4), np.array([7, 5, 4]) / 16
    points = [part.points.toarray() for part in parts]
    expected = transport.ot.lp.free_support_barycenter(
        points, [part.masses for part in parts], np.vstack(points), weights=shares
    )
    np.testing.assert_allclose(transport.barycentre(parts, shares)[0].points.toarray(), expected)


def test_roughness_and_its_gradient_equal_the_dense_formulas():
    first, second = clouds(8, 9)
    roughness, plan = transport.Roughness(first, second, 3), np.random.default_rng(1).random((8, 9))
    x0, x1 = first.points.toarray(), second.points.toarray()
    l0, l1 = roughness.first_laplacian.toarray(), roughness.second_laplacian.toarray()
    assert np.trace(l0) == 8 * 3

    def dense(g):
        return (np.trace(x1.T @ g.T @ l0 @ g @ x1) + np.trace(x0.T @ g @ l1 @ g.T @ x0)) / 2

    assert roughness(sparse.csr_array(plan)) == pytest.approx(dense(plan))
    nudges = np.eye(72).reshape(72, 8, 9)
    slopes = [(dense(plan + nudge) - dense(plan - nudge)) / 2 for nudge in nudges]
    np.testing.assert_allclose(roughness.gradient(sparse.csr_array(plan)).ravel(), slopes)


def test_laplacian_steps_lower_the_objective_as_far_as_pots_own_solver():
    first, second = clouds(12, 15)
    cost, roughness = (
        transport.squared_distances(first, second),
        transport.Roughness(first, second, 5),
    )

    def objective(plan):
        return plan.multiply(cost).sum() + 20 * roughness(plan)

    plans = [transport.smooth_plan(first, second, cost, 20, 5, steps) for steps in (0, 1, 5, 300)]
    assert all(a > b for a, b in pairwise(map(objective, plans)))
    np.testing.assert_allclose(plans[-1].sum(axis=0), second.masses)
    points = first.points.toarray(), second.points.toarray()
    reference = transport.ot.da.emd_laplace(
        first.masses, second.masses, *points, cost, sim_param=5, eta=20, numItermax=300
    )
    assert objective(plans[-1]) == pytest.approx(objective(sparse.csr_array(reference)), rel=0.01)


def test_fairot_removes_the_assortativity_of_polblogs(mirror):
    graph = builtin("polblogs", mirror)
    assert abs(assortativity(repaired("fairot", graph).graph, graph.attributes["party"])) < 0.01


@pytest.mark.parametrize("options", [{"n_groups": 3}, {"directed": True}, {"bipartite": True}])
def test_fairot_removes_assortativity_and_none_of_it_at_amount_zero(options):
    graph = random_graph(120, **options)
    assert abs(assortativity(repaired("fairot", graph).graph, graph.attributes["s"])) < 0.03
    assert (repaired("fairot", graph, amount=0).graph.adjacency != graph.adjacency).nnz == 0


def test_fairot_on_users_gives_each_item_the_same_share_of_each_group():
    graph = random_graph(bipartite="users")
    rows, codes = repaired("fairot", graph).graph.adjacency.toarray(), graph.attributes["s"].codes
    np.testing.assert_allclose(rows[codes == 0].mean(axis=0), rows[codes == 1].mean(axis=0))
    assert rows.sum() == pytest.approx(2 * graph.n_edges)


def test_an_embedder_that_ignores_weights_gets_edges_sampled_by_weight():
    graph = random_graph(600)
    view, fitted = fit_chain("fairot+degree", View(graph, "link"), ("s",))
    degrees = np.expm1(fitted.embedding)
    np.testing.assert_allclose(degrees, degrees.round())
    assert view.graph.n_edges > 2 * graph.n_edges
    assert degrees.sum() / 2 == pytest.approx(graph.n_edges, rel=0.05)


def test_fairdrop_keeps_edges_at_the_stated_rates():
    graph, rng = random_graph(400, unknown=0.1), np.random.default_rng(0)
    view, attribute = repaired("fairdrop", graph, delta=0.2), graph.attributes["s"]

    def kinds(edges):
        inter = np.not_equal(*attribute.codes[edges].T)
        return np.bincount(np.where(attribute.known[edges].all(axis=1), inter, 2))

    draws = [view.draw(rng) for _ in range(20)]
    rates = np.mean([kinds(draw.edges) for draw in draws], axis=0) / kinds(graph.edges)
    assert rates == pytest.approx([0.3, 0.7, 1], abs=0.02)
    assert (graph.adjacency - draws[0].adjacency).min() == 0
    assert (draws[0].adjacency != draws[0].adjacency.T).nnz == 0


def test_fairdrop_at_its_limits():
    graph = random_graph()
    inter = np.not_equal(*graph.attributes["s"].codes[graph.edges].T)
    assert set(repaired("fairdrop", graph, delta=0).survival) == {0.5}
    strongest = repaired("fairdrop", graph, delta=0.5).draw(np.random.default_rng(0))
    assert strongest.edges.tolist() == graph.edges[inter].tolist()
    with pytest.raises(FitError, match="no edge"):
        repaired("fairdrop", graph.keep_edges(~inter), delta=0.5)


def test_fairot_leaves_the_edges_of_unknown_nodes_as_they_are():
    graph = random_graph(unknown=0.2)
    unknown = np.flatnonzero(~graph.attributes["s"].known)
    changes = repaired("fairot", graph).graph.adjacency - graph.adjacency
    assert changes[unknown].nnz == 0 < changes.nnz


def test_the_solver_gets_whole_costs_whose_ties_are_kept(monkeypatch):
    seen, solve = [], transport.ot.emd
    monkeypatch.setattr(transport.ot, "emd", lambda *a, **k: seen.append(a[2]) or solve(*a, **k))
    transport.exact_plan(*clouds(2, 2), np.array([[1.0, 2], [6, 7]]))
    assert (seen[0] / 2**27).tolist() == [[0, 1], [5, 6]]
