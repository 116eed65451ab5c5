from dataclasses import replace

import numpy as np
import pytest
from scipy.linalg import null_space
from scipy.stats import entropy

from evengraph.columns import Categorical, Continuous, intersect
from evengraph.methods.apply import adjust_embedding, adjust_scores
from evengraph.methods.fitted import Fitted
from evengraph.methods.post.rerank import merged_order
from evengraph.methods.view import Scored, View
from evengraph.metrics.dyadic import pair_types
from evengraph.metrics.ranking import ndkl
from samples import METHODS, by_name, predict_steps, random_graph, run_cell, stage, steps_of


def leace(vectors, graph, protect=("s",), **params):
    method = METHODS["leace"]
    view = View(graph, "link")
    fitted = adjust_embedding(method, method.params(**params), view, protect, 0, Fitted(vectors))
    return fitted.embedding


def columns_of(attribute):
    if isinstance(attribute, Continuous):
        return attribute.values[:, None]
    return np.eye(len(attribute.names))[attribute.codes]


def covariance(vectors, attribute):
    known, width = attribute.known, vectors.shape[1]
    return np.cov(vectors[known].T, columns_of(attribute)[known].T)[:width, width:]


def leaky_vectors(graph, dim=8):
    rng = np.random.default_rng(1)
    leaks = np.nan_to_num(np.hstack([columns_of(a) for a in graph.attributes.values()]))
    noise = rng.normal(size=(graph.n_nodes, dim)) @ rng.normal(size=(dim, dim))
    return 3 + noise + leaks @ rng.normal(size=(leaks.shape[1], dim))


def mixed_graph():
    """Three attributes, each unknown for other nodes."""
    graph, rng = random_graph(n_groups=3, unknown=0.2), np.random.default_rng(2)
    age = Continuous(np.where(rng.random(60) < 0.3, np.nan, 1e6 * rng.random(60)))
    return replace(graph, attributes={**graph.attributes, "age": age})


@pytest.mark.parametrize("protect", [("s",), ("age",), ("s", "t", "age")])
def test_leace_is_the_nearest_affine_map_without_covariance(protect):
    """Every such map reads the vectors through the covariances' null space: regress on that."""
    graph = mixed_graph()
    vectors = leaky_vectors(random_graph(n_groups=3))
    erased, attributes = leace(vectors, graph, protect, combinations=False), graph.attributes
    found = [covariance(vectors, attributes[name]) for name in protect]
    for name, before in zip(protect, found, strict=True):
        assert np.abs(covariance(erased, attributes[name])).max() < 1e-10 * np.abs(before).max()
    allowed = null_space(np.hstack([c / np.abs(c).max() for c in found]).T, rcond=1e-9)
    inputs = np.column_stack([vectors @ allowed, np.ones(60)])
    np.testing.assert_allclose(erased, inputs @ np.linalg.lstsq(inputs, vectors)[0], atol=1e-9)


def test_leace_equals_the_papers_formula():
    graph = random_graph(n_groups=3)
    vectors = leaky_vectors(graph)
    values, axes = np.linalg.eigh(np.cov(vectors.T))
    whitening = axes / np.sqrt(values) @ axes.T
    cross = whitening @ covariance(vectors, graph.attributes["s"])
    eraser = np.linalg.inv(whitening) @ cross @ np.linalg.pinv(cross, 1e-9) @ whitening
    moved = (vectors - vectors.mean(axis=0)) @ eraser.T
    np.testing.assert_allclose(leace(vectors, graph), vectors - moved, atol=1e-9)
    np.testing.assert_allclose(leace(vectors, graph, strength=0.25), vectors - moved / 4, atol=1e-9)
    np.testing.assert_array_equal(leace(vectors, graph, strength=0), vectors)


def test_leace_erases_what_only_the_combinations_show():
    graph = random_graph()
    s, t = graph.attributes.values()
    vectors = leaky_vectors(graph) + 3 * (s.codes ^ t.codes)[:, None]
    left = [
        np.abs(covariance(leace(vectors, graph, ("s", "t"), combinations=c), intersect([s, t])))
        for c in (True, False)
    ]
    assert left[0].max() < 1e-10 < 0.1 < left[1].max()


def test_leace_leaves_no_trace_in_rounding_error_and_takes_flat_or_repeated_columns():
    graph = random_graph()
    leak, other = graph.attributes["s"].codes - 0.5, leaky_vectors(graph)[:, 0]
    erased = leace(np.column_stack([1e-12 * leak, leak, other, other, np.full(60, 0.1)]), graph)
    assert list(np.ptp(erased, axis=0) > 0) == [False, False, True, True, False]
    assert not np.ptp(leace(np.ones((60, 2)), graph))


def test_leace_moves_only_the_side_that_has_the_attribute():
    graph, vectors = random_graph(bipartite="users"), leaky_vectors(random_graph())
    erased = leace(vectors, graph)
    np.testing.assert_array_equal(erased[graph.is_item], vectors[graph.is_item])
    assert np.abs(covariance(erased, graph.attributes["s"])).max() < 1e-10


@pytest.mark.parametrize(
    "unknown", [Continuous(np.full(60, np.nan)), Categorical(np.full(60, -1), ("a", "b"))]
)
def test_leace_changes_nothing_if_no_value_is_known(unknown):
    vectors = leaky_vectors(random_graph())
    graph = replace(random_graph(), attributes={"s": unknown})
    np.testing.assert_allclose(leace(vectors, graph), vectors)


def greedy_by_search(types, target):
    left, order = list(range(len(types))), []
    while left:
        after = [np.bincount(types[[*order, p]], minlength=len(target)) for p in left]
        order.append(left.pop(np.argmin([entropy(c, target).round(11) for c in after])))
    return order


@pytest.mark.parametrize("seed", range(6))
def test_the_merge_is_the_greedy_search(seed):
    rng = np.random.default_rng(seed)
    types = rng.integers(4, size=20)
    target = np.full(4, 0.25) if seed == 0 else rng.dirichlet(np.ones(4))
    assert list(merged_order(types, target)) == greedy_by_search(types, target)


def test_the_merge_finds_the_best_ranking_of_the_worked_example():
    types, target = np.array([0, 0, 1, 2]), np.array([0.5, 0.3, 0.2])
    assert ndkl(types[merged_order(types, target)], target) == pytest.approx(0.348926, abs=1e-6)


def test_a_type_without_training_edges_comes_last():
    assert list(merged_order(np.array([1, 0, 1, 0]), np.array([1.0, 0.0]))) == [1, 3, 0, 2]


def reranked(graph, tied=False, **params):
    pairs = np.column_stack(np.triu_indices(60, 1))
    types = pair_types(graph.attributes["s"], pairs)
    scores = np.random.default_rng(0).normal(size=len(pairs)) + (types.codes == 0)
    scores, method = scores.round() if tied else scores, METHODS["rerank"]
    scored = Scored(View(graph, "link"), pairs, scores, 1.0)
    return types, scores, adjust_scores(method, method.params(**params), scored, ("s",), 0)


@pytest.mark.parametrize("strength", [0.5, 1])
def test_rerank_keeps_the_scores_each_types_order_and_the_unknown_pairs(strength):
    types, old, new = reranked(random_graph(unknown=0.2), strength=strength)
    np.testing.assert_array_equal(np.sort(old), np.sort(new))
    np.testing.assert_array_equal(old[~types.known], new[~types.known])
    assert (old != new).any()
    for code in range(3):
        np.testing.assert_array_equal(*(s[types.codes == code].argsort() for s in (old, new)))


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("target", ["edges", "candidates"])
def test_the_top_of_the_ranking_has_the_targets_shares(target, tied):
    graph = random_graph()
    types, old, new = reranked(graph, tied, target=target)
    wanted = types if target == "candidates" else pair_types(graph.attributes["s"], graph.edges)
    top = types.take(np.argsort(-new)[:200]).sizes
    np.testing.assert_allclose(top, 200 * wanted.sizes / wanted.sizes.sum(), atol=1)
    assert (new >= 1).sum() == (old >= 1).sum()


def test_in_a_cell_each_lowers_the_measure_that_it_aims_at():
    graph = random_graph(200)
    base, erased, merged = (run_cell(graph, c)[0] for c in ("svd", "svd+leace", "svd+rerank"))
    assert erased["s", "representation_bias"] < 0.55 < 0.9 < base["s", "representation_bias"]
    assert merged["s", "ndkl"] < base["s", "ndkl"]
    assert merged["positive_rate"] == base["positive_rate"]


def test_a_post_processing_that_changes_no_score_changes_no_measure_of_the_scores():
    graph, plain = random_graph(), steps_of("svd+rerank")
    graph.attributes["t"] = Continuous(np.arange(graph.n_nodes, dtype=float))
    plain[1] = plain[1].with_params({"strength": 0}, "")
    base, adjusted = (
        by_name(stage("link", "measure")(*predict_steps(steps, graph, "link", ("s",))))[0]
        for steps in (plain[:1], plain)
    )
    for name in [("t", "distance_correlation_scores"), ("s", "statistical_parity_mean_score")]:
        assert adjusted[name] == pytest.approx(base[name])
