"""The options from which the papers' protocols are put together."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.special import expit
from sklearn.preprocessing import normalize, scale

from evengraph.classifier import Logistic
from evengraph.columns import Categorical, Label
from evengraph.datasets.components import Component, chosen_component
from evengraph.errors import FitError, InputError
from evengraph.methods.autoencoders.fairadj import onto_simplex, onto_whole_rows
from evengraph.methods.fitted import Fitted, dot_scorer
from evengraph.methods.parts.inputs import Inputs
from evengraph.methods.parts.supervised import Labels
from evengraph.methods.view import View
from evengraph.metrics.similarity import normalised, similarity_for
from evengraph.study.plan import Plan
from evengraph.tasks.link.declaration import TREES
from evengraph.tasks.link.hold_out import hold_out, with_negatives
from evengraph.tasks.link.predict import predict
from evengraph.tasks.link.split import split
from evengraph.tasks.node import hold_out as node_hold_out
from evengraph.tasks.node import split as node_split
from evengraph.tasks.node.predict import propagated
from samples import LABEL_SHARES, METHODS, any_graph, fit_chain, random_graph, small_graph

GRAPH = random_graph()
TWO_PARTS = [0.8, 0, 0, 0.2]
VECTORS = np.random.default_rng(0).normal(size=(GRAPH.n_nodes, 3))


def pairs_of(edges):
    return set(map(frozenset, edges.tolist()))


def components(graph):
    return set(map(frozenset, nx.connected_components(nx.from_scipy_sparse_array(graph.links))))


def two_parts(*more):
    view = split(GRAPH, 0, TWO_PARTS)
    return view, hold_out(GRAPH, view, 0, TWO_PARTS, [], ["s"], *more)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(any_graph, st.sampled_from(TREES), st.integers(0, 99))
def test_a_connected_split_keeps_every_component_and_its_share(graph, tree, seed):
    kept = split(graph, seed, [0.45, 0, 0, 0.55], tree).graph
    assert components(kept) == components(graph)
    assert len(pairs_of(kept.edges)) == round(0.45 * len(pairs_of(graph.edges)))
    seen = pairs_of(kept.edges)
    assert kept.n_edges == sum(frozenset(edge) in seen for edge in graph.edges.tolist())


def test_a_depth_first_tree_of_a_clique_is_a_path():
    clique = small_graph(list(nx.complete_graph(10).edges), "a" * 10)
    assert split(clique, 0, [0.2, 0, 0, 0.8], "depth-first-tree").graph.degrees.max() == 2
    with pytest.raises(InputError, match="needs 9 edges, and edge_split leaves 4"):
        split(clique, 0, [0.1, 0, 0, 0.9], "random-tree")


def test_without_shares_of_their_own_the_classifier_takes_the_embedders_edges():
    view, held_out = two_parts()
    learnt, test = held_out.classifier, held_out.evaluated["test"]
    assert list(held_out.evaluated) == ["test"]
    assert pairs_of(learnt.pairs[learnt.truth]) == pairs_of(view.graph.edges)
    assert pairs_of(test.pairs[test.truth]) == pairs_of(GRAPH.edges) - pairs_of(view.graph.edges)
    assert not pairs_of(learnt.pairs) & pairs_of(test.pairs[~test.truth])


def test_the_classifiers_matched_negatives_have_its_edges_groups():
    learnt = two_parts("matched")[1].classifier
    types = np.sort(GRAPH.attributes["s"].codes[learnt.pairs], axis=1)
    assert (types[learnt.truth] == types[~learnt.truth]).all()


@pytest.mark.parametrize("sampler", ["degree", "hard", "matched"])
def test_the_classifiers_negatives_do_not_depend_on_the_test_edges(sampler):
    view, held_out = two_parts(sampler)
    edges, test = view.graph.edges, held_out.evaluated["test"].pairs[-5:]
    other = replace(GRAPH, edges=np.vstack([edges, test]), weights=np.ones(len(edges) + 5))
    again = with_negatives(other, view.graph, edges, test[:0], test, 0, [], ["s"], sampler)
    assert (again.classifier.pairs == held_out.classifier.pairs).all()


def test_squared_differences_equal_their_dense_form_and_replace_a_methods_own_scores():
    held_out = two_parts()[1]
    learnt, test = held_out.classifier, held_out.evaluated["test"]

    def inputs(pairs):
        return np.square(VECTORS[pairs[:, 0]] - VECTORS[pairs[:, 1]])

    chances = Logistic().fit(inputs(learnt.pairs), learnt.truth).predict_proba(inputs(test.pairs))
    found = predict(Fitted(VECTORS, dot_scorer(VECTORS)), held_out, "squared-difference", 0.4)
    assert expit(found.scores["test"]) == pytest.approx(chances[:, 1])
    assert expit(found.threshold) == pytest.approx(0.4)


def test_a_fixed_threshold_needs_probabilities():
    with pytest.raises(FitError, match="not probabilities"):
        predict(Fitted(scorer=dot_scorer(VECTORS, logits=False)), two_parts()[1], "own", 0.5)


def test_labels_per_class_leaves_the_held_out_parts_alone():
    views = [node_split.split(GRAPH, 0, LABEL_SHARES, cap) for cap in (None, 4)]
    full, capped = (node_hold_out.hold_out(GRAPH, view, 0, LABEL_SHARES) for view in views)
    assert capped.classifier.sizes.tolist() == [4, 4]
    assert not (capped.classifier.known & ~full.classifier.known).any()
    for part, label in full.evaluated.items():
        assert (capped.evaluated[part].codes == label.codes).all()


def test_validation_labels_choose_the_epoch_only_when_shown():
    assert node_split.split(GRAPH, 0, LABEL_SHARES).validation is None
    view = node_split.split(GRAPH, 0, LABEL_SHARES, show_validation=True)
    parts, labels = node_hold_out.hold_out(GRAPH, view, 0, LABEL_SHARES), Labels(view, 0, False)
    assert set(labels.fitted.tolist()) == set(np.flatnonzero(parts.classifier.known))
    assert set(labels.aside.tolist()) == set(np.flatnonzero(parts.evaluated["validation"].known))
    assert labels.codes[labels.aside].tolist() == GRAPH.label.codes[labels.aside].tolist()
    assert not labels.label.known[parts.evaluated["test"].known].any()


def test_propagation_follows_a_chain_and_gives_unreached_nodes_the_class_shares():
    places = np.array([0, 0.2, 0.4, 0.6, 0.8, 1.0, 1.8, 40])[:, None]
    label = Label.from_classes("y", Categorical.of(["a", *[None] * 5, "b", None]))
    chances = propagated(places, label)
    # The node at 1.0 is nearer to b's label than to a's.
    assert chances[:7].argmax(axis=1).tolist() == [0, 0, 0, 0, 0, 0, 1]
    assert chances[7].tolist() == [0.5, 0.5]


@pytest.mark.parametrize(
    ("scaling", "dense"),
    [("all", scale), ("rows", lambda x: normalize(x, "l1")), ("none", np.asarray)],
)
def test_feature_scalings_equal_their_dense_forms(scaling, dense):
    numbers = GRAPH.features.toarray()
    features = np.column_stack([numbers > 1, np.ones(len(numbers)), 50 + numbers])
    view = View(replace(GRAPH, features=sparse.csr_array(features)), "node", ("s",))
    inputs = Inputs.of(view, attribute=True, scaling=scaling)
    expected = np.column_stack([dense(features), view.groups.codes])
    assert inputs.times(torch.eye(inputs.width)).numpy() == pytest.approx(expected, abs=1e-5)


def test_without_a_head_the_vectors_are_the_logits():
    fitted = fit_chain("gcn", node_split.split(GRAPH, 0, LABEL_SHARES), (), head=False)[1]
    margins = np.diff(fitted.embedding, axis=1)[:, 0]
    assert expit(margins) == pytest.approx(fitted.class_probabilities[:, 1], abs=1e-6)


def test_fairadj_may_project_whole_rows():
    rows = np.array([[0.5, 0.2, 0.1, 0, 0], [0.9, 0.4, -0.1, 0, 0], [-1, 0, 0, 0.1, 0]])
    found = onto_whole_rows(sparse.csr_array(rows)).toarray()
    assert found[0] == pytest.approx([0.54, 0.24, 0.14, 0.04, 0.04])
    assert found.ravel() == pytest.approx(onto_simplex(rows.ravel(), np.repeat([0, 1, 2], 5)))


@pytest.mark.parametrize("tolerance", [None, 1e-12])
def test_informs_normalised_penalty_equals_its_dense_form(tolerance):
    method, n = METHODS["inform-model"], GRAPH.n_nodes
    params = method.params(penalty="normalised", tolerance=tolerance)
    similar = similarity_for("rank", GRAPH.adjacency, "jaccard")
    system = 1.5 * np.eye(n) - 0.85 * normalised(GRAPH.adjacency) - 0.5 * similar
    expected = np.linalg.solve(system, np.full(n, 0.15 / n))
    assert method.fit(View(GRAPH, "rank"), params, 0).embedding[:, 0] == pytest.approx(expected)


def test_the_largest_component_keeps_each_nodes_values():
    graph = small_graph([(0, 1), (2, 4), (4, 5)], "aabbab")
    largest = chosen_component(graph, Component(largest_component=True))
    assert largest.ids[largest.edges].tolist() == [["2", "4"], ["4", "5"]]
    assert largest.attributes["s"].codes.tolist() == [1, 0, 1]


def plan(dataset="g1", method="gcn", params=None, **keys):
    variants = {"mine": {"base": method, "params": params}}
    return Plan({"datasets": [dataset], "methods": ["mine"], "variants": variants, **keys})


LINK, NODE = {"tasks": ["link"]}, {"dataset": "cora", "tasks": ["node"]}
LOOPS = {"loops": {"base": "ppi", "params": {"self_loops": True}}}


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        (LINK | {"edge_split": TWO_PARTS}, "no validation edges to set the threshold"),
        (LINK | {"edge_split": [0.9, 0.05, 0.05, 0]}, "greater than 0"),
        (LINK | {"threshold": 50}, "a probability between 0 and 1"),
        (LINK | {"threshold": 0.5, "method": "hope"}, "hope's scores are not probabilities"),
        (LINK | {"link_scorer": "hadamard", "method": "maxent"}, "maxent gives no vectors"),
        (LINK | {"link_scorer": "hadamart"}, "'hadamard'"),
        (LINK | {"keep_connected": True}, "random-tree"),
        (LINK | {"dataset": "ppi", "classifier_sampler": "matched"}, "no attribute has groups"),
        (
            {"dataset": "dblp", "keep_connected": "random-tree", "edge_split": [0.25] * 4},
            "may need 3,979 edges",
        ),
        (LINK | {"dataset": "ppi", "params": {"scaling": "all"}}, "has no features here"),
        (LINK | {"params": {"head": False}}, "in the node task only"),
        (LINK | {"method": "inform-model", "params": {"penalty": "normalised"}}, "rank task only"),
        ({"method": "inform-model", "params": {"tolerance": 0.1}}, "needs `penalty: normalised`"),
        ({"dataset": "lastfm", "method": "fairadj", "params": {"support": "all"}}, "5,000 nodes"),
        (LINK | {"dataset": "loops", "dataset_variants": LOOPS}, "only the rank task"),
        (NODE | {"labels_per_class": 500}, "leaves at most 1,354"),
        (NODE | {"epoch_labels": "validation", "method": "svd"}, "svd chooses no epoch"),
        (NODE | {"node_classifier": "propagation"}, "gcn has its own classifier"),
        (NODE | {"dataset": "bail", "node_classifier": "propagation"}, "limited to 5,000 nodes"),
    ],
)
def test_an_option_that_does_not_apply_is_refused_at_planning(
    config, reason, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=reason):
        plan(**config)
