"""The shared layers, and the methods built on them."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy import sparse

from evengraph.columns import Label
from evengraph.methods.autoencoders import fairadj, poincare, sdne
from evengraph.methods.gnn import nifty, uge
from evengraph.methods.parts import encoders, hyperbolic
from evengraph.methods.parts.autoencoder import Autoencoder, divergence
from evengraph.methods.parts.ball_scorer import BallScorer
from evengraph.methods.parts.inputs import Inputs
from evengraph.methods.parts.products import SparseMatrix, pair_distances, pair_dots
from evengraph.methods.parts.propagation import Propagation
from evengraph.methods.parts.row_adam import RowAdam
from evengraph.methods.parts.supervised import classified
from evengraph.methods.parts.training import array, floats, indices, link_loss, session
from evengraph.methods.view import View
from evengraph.metrics.mixing import assortativity
from samples import fit_chain, groups, random_graph, run_cell, small_graph, split_graph

PATH_3 = Propagation.of(small_graph([(0, 1), (1, 2)], "aaa"))
PATH_4 = small_graph([(0, 1), (1, 2), (2, 3)], "aabb")
Z = floats([(1, 0), (1, 1), (0, 1), (-1, 1)])
FIRST = floats([[1], [0], [0]])


def close(tensor, expected):
    np.testing.assert_allclose(array(tensor).squeeze(), expected, atol=2e-6)


def randoms(*shapes):
    generator = torch.Generator().manual_seed(0)
    return [torch.randn(shape, generator=generator, requires_grad=True) for shape in shapes]


def same_gradients(ours, dense, inputs):
    torch.testing.assert_close(ours, dense)
    gradients = [torch.autograd.grad(output.sin().sum(), inputs) for output in (ours, dense)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_sparse_products_equal_the_dense_ones_with_their_gradients():
    matrix = SparseMatrix(sparse.random_array((7, 5), density=0.4, rng=0))
    values, dense, other = randoms(len(matrix.values), (5, 3), (7, 3))
    full = torch.zeros(7, 5).index_put((matrix.rows, matrix.columns), values)
    same_gradients(matrix.times(dense, values), full @ dense, [values, dense])
    pairs = np.random.default_rng(0).integers(5, size=(20, 2))
    u, v = pairs.T
    same_gradients(pair_dots(other, pairs, dense), (other[u] * dense[v]).sum(1), [other, dense])
    same_gradients(pair_distances(dense, pairs), (dense[u] - dense[v]).square().sum(1), [dense])


def test_row_adam_equals_pytorchs_sparse_adam():
    (ours,), (theirs,) = randoms((9, 3)), randoms((9, 3))
    own, reference = RowAdam([ours], 0.1), torch.optim.SparseAdam([theirs], 0.1)
    for rows in np.random.default_rng(0).integers(9, size=(6, 2, 2)):
        own.descend(own.rows(ours, rows)[0].sin().sum())
        reference.zero_grad()
        torch.nn.functional.embedding(indices(rows), theirs, sparse=True).sin().sum().backward()
        reference.step()
    torch.testing.assert_close(ours, theirs)


def test_propagation_worked_examples():
    close(PATH_3.convolve(FIRST), [0.5, 0.408248, 0])
    close(PATH_3.convolve(PATH_3.convolve(FIRST)), [0.416667, 0.340207, 0.166667])
    close(PATH_3.neighbour_mean(floats([[1], [2], [4]])), [2, 2.5, 2])
    close(encoders.Appnp(1, 1, 1, 0, 10, 0.1).spread(PATH_3, FIRST), [0.395396, 0.319499, 0.213299])
    close(encoders.Appnp(1, 1, 1, 0, 10, 1).spread(PATH_3, FIRST), [1, 0, 0])


@pytest.mark.parametrize(
    ("other", "expected"), [(1, [1.731059, 2.575210, 2.731059]), (0, [1.5, 2, 2.5])]
)
def test_attention_worked_examples(other, expected):
    attention = encoders.Attention(1, 1)
    attention.own.data[:], attention.other.data[:] = 0, other
    close(attention(PATH_3.looped, floats([[1], [2], [3]]), 0), expected)


@pytest.mark.parametrize(
    "build",
    [
        lambda: encoders.Gcn(4, 5, 3, 0),
        lambda: encoders.Sage(4, 5, 3, 0),
        lambda: encoders.Gat(4, 5, 3, 0, 2),
        lambda: encoders.Sgc(4, 3, 2),
        lambda: encoders.Appnp(4, 5, 3, 0, 10, 0.1),
    ],
)
def test_encoders_commute_with_renumbering(build):
    graph, order, encoder = random_graph(), np.random.default_rng(0).permutation(60), build()
    moved = replace(
        graph.with_adjacency(graph.adjacency[order][:, order]), features=graph.features[order]
    )
    before, after = (encoder(Propagation.of(g), Inputs.of(View(g, "node"))) for g in (graph, moved))
    torch.testing.assert_close(before[order], after)


def test_noise_on_the_inputs_has_the_covariance_of_noise_on_every_entry():
    inputs, (weight,) = Inputs(SparseMatrix(sparse.csr_array((50_000, 6))), True), randoms((6, 2))
    with session(nifty.Params(), 0):
        noise = inputs.noisy().times(weight)
    torch.testing.assert_close(noise.T.cov(), weight.T @ weight, atol=0.1, rtol=0.05)


@pytest.mark.parametrize("name", ["gcn", "sage", "gat", "sgc", "appnp", "gae", "vgae", "hgcn"])
def test_plain_networks_learn_the_blocks(name):
    graph = random_graph(200, n_groups=4)
    assert run_cell(graph, name, epochs=100)[0]["auc"] > 0.65


@pytest.mark.parametrize("name", ["gcn", "sage", "gat", "sgc", "appnp"])
def test_plain_networks_learn_labels(name):
    graph = random_graph(200)
    graph = replace(graph, label=Label.from_classes("y", graph.attributes["s"], "1"))
    assert run_cell(graph, name, "node", epochs=100)[0]["accuracy"] > 0.85


def test_fairdrop_is_redrawn_during_training_and_predicts_on_the_whole_graph(monkeypatch):
    sizes, real = [], Propagation.of
    monkeypatch.setattr(Propagation, "of", lambda graph: sizes.append(graph.n_edges) or real(graph))
    graph = random_graph()
    fit_chain("fairdrop+gcn", View(graph, "link"), ("s",), epochs=40)
    whole, *masked = sizes
    assert (whole, len(masked)) == (graph.n_edges, 4)
    assert len(set(masked)) > 1
    assert max(masked) < whole / 2


def test_fairadj_losses_worked_example():
    codes = indices([0, 0, 1, 1])
    close(fairadj.fairness_loss(Z, codes), 1.5625)
    close(divergence(Z, torch.zeros(4, 2)), 0.1875)
    logits, linked = Z @ Z.T, floats(PATH_4.links.toarray() + np.eye(4)) > 0
    close(link_loss(logits[linked], logits[~linked]), 0.421257)
    (vectors,), codes = randoms((9, 3)), indices([0, 1, 2, 0, 0, 1, 2, 2, 2])
    logits, same = vectors @ vectors.T, codes[:, None] == codes
    torch.testing.assert_close(
        fairadj.fairness_loss(vectors, codes), (logits[same].mean() - logits[~same].mean()) ** 2
    )


def test_fairadj_projects_each_row_on_its_own_entries():
    found = fairadj.onto_simplex(np.array([0.9, 0.4, -0.1, 0.5, 0.2, 0.1]), np.repeat([0, 1], 3))
    assert found == pytest.approx([0.75, 0.25, 0, 0.566667, 0.266667, 0.166667], abs=1e-6)


def test_fairadj_step_worked_example():
    graph, params = Propagation.of(PATH_4), fairadj.Params(dim=2, hidden=2)
    model = Autoencoder(View(PATH_4, "link"), params, 0, variational=False)
    model.first.data, model.second.data, codes = Z, torch.eye(2), indices([0, 0, 1, 1])
    values = graph.stochastic.clone().requires_grad_()
    loss = fairadj.fairness_loss(model.encode(graph.looped, values)[0], codes)
    stepped = fairadj.onto_simplex(
        array(values - 0.2 * torch.autograd.grad(loss, values)[0]), graph.looped.rows.numpy()
    )
    close(loss, 0.045230)
    close(floats(stepped[2:5]), [0.311278, 0.327820, 0.360902])
    close(fairadj.fairness_loss(model.encode(graph.looped, floats(stepped))[0], codes), 0.036024)


def test_fairadj_closes_the_gap_and_keeps_its_rows_stochastic():
    view = View(random_graph(120), "link", ("s",))
    (plain, _), (fair, values) = (
        fairadj.train(view, fairadj.Params(fair_steps=n), 0) for n in (0, 20)
    )
    before, after = (
        fairadj.fairness_loss(floats(f.embedding), indices(view.groups.codes)).sqrt()
        for f in (plain, fair)
    )
    assert after < before / 10
    assert values.min() >= 0
    close(Propagation.of(view.graph).looped.row_sums(floats(values)), np.ones(120))


def test_uge_weights_worked_example_and_zero_assortativity():
    def weights(graph, attribute):
        arcs = np.vstack([graph.edges, graph.edges[:, ::-1]])
        return uge.edge_weights(arcs, *uge.classes(graph, attribute))[: graph.n_edges]

    assert weights(PATH_4, groups("aabb")) == pytest.approx([0.75, 1.5, 0.75])
    assert weights(PATH_4, groups("aaaa")) == pytest.approx([1, 1, 1])
    graph = random_graph(n_groups=3)
    reweighted = replace(graph, weights=weights(graph, graph.attributes["s"]))
    assert reweighted.weights.sum() == pytest.approx(graph.n_edges)
    assert assortativity(reweighted, graph.attributes["s"]) == pytest.approx(0, abs=1e-12)


def test_uge_penalty_worked_example():
    fine, coarse = indices([0, 0, 1, 1]), indices([0, 0, 0, 0])
    close(uge.penalty(floats([[3], [1], [1], [-1]]), fine, coarse), 3)
    close(uge.penalty(floats([[3], [1], [5], [-1]]), fine, coarse), 0)


def test_uge_without_its_penalty():
    def embedding(attribute, **params):
        return fit_chain("uge", View(random_graph(), "link"), (attribute,), **params)[1].embedding

    np.testing.assert_array_equal(
        embedding("s", variant="C", penalty=0), embedding("s", variant="W")
    )
    np.testing.assert_array_equal(*(embedding(name, variant="R", penalty=0) for name in "st"))


def test_nifty_views_differ_in_the_attribute_which_gets_no_noise():
    view = View(random_graph(), "node", ("s",))
    inputs, graph, identity = (
        Inputs.of(view, attribute=True),
        Propagation.of(view.graph),
        torch.eye(5),
    )
    original = inputs.times(identity)
    for noise in (0, 1):
        views = nifty.two_views(graph, inputs, nifty.Params(edge_drop=0, feature_noise=noise))
        first, second = (seen.times(identity).expand(60, 5) for _, seen in views)
        assert torch.equal(first[:, -1], original[:, -1])
        assert torch.equal(second[:, -1], 1 - original[:, -1])
        assert torch.equal(second[:, :-1], original[:, :-1]) == (noise == 0)


def test_nifty_agreement_worked_example_with_fixed_targets():
    targets = [floats([x]).requires_grad_() for x in ((0, 2), (1, 1))]
    loss = nifty.disagreement(targets, [floats([(1, 0)]), floats([(0, 1)])])
    close(loss, -0.853553)
    assert not loss.requires_grad


@pytest.mark.parametrize("encoder", ["gcn", "sage"])
def test_nifty_weights_have_spectral_norm_one(encoder):
    view, params = (
        replace(split_graph(random_graph(), "node")[0], protect=("s",)),
        nifty.Params(encoder=encoder, epochs=30),
    )
    with session(params, 0):
        model, _ = nifty.train(view, params, 0)
    norms = [
        torch.linalg.matrix_norm(m.weight, 2).item()
        for m in model.modules()
        if isinstance(m, torch.nn.Linear)
    ]
    assert norms == pytest.approx([1] * (7 if encoder == "sage" else 6), abs=0.02)


@pytest.mark.parametrize(("column", "unfairness"), [(0, 0), (4, 1)])
def test_only_a_model_that_reads_the_attribute_changes_when_it_is_flipped(column, unfairness):
    inputs = Inputs.of(View(random_graph(), "node", ("s",)), attribute=True)
    fitted = classified(
        lambda x: x.times(torch.eye(5)[:, [column]]),
        lambda z: torch.cat([0.5 - z, z - 0.5], 1),
        inputs,
    )
    assert (
        np.mean(fitted.counterfactual_classes != fitted.class_probabilities.argmax(1)) == unfairness
    )


def test_nifty_relies_less_on_an_attribute_that_labels_follow():
    graph = random_graph(200)
    # The attribute `t` is unrelated to the edges, so it reaches the model as a feature only.
    graph = replace(
        graph.keep_edges(np.arange(graph.n_edges) % 20 == 0),
        attributes={"t": graph.attributes["t"]},
    )
    merit = graph.features.toarray()[:, 1] + 1.5 * graph.attributes["t"].codes
    graph = replace(
        graph,
        label=Label.from_classes("y", groups(np.where(merit > np.median(merit), "1", "0")), "1"),
    )
    plain, fair = (
        run_cell(graph, "gcn", "node", epochs=200, use_attribute=True)[0],
        run_cell(graph, "nifty", "node", epochs=300, lr=0.01)[0],
    )
    assert fair["counterfactual_unfairness"] < plain["counterfactual_unfairness"]
    assert fair["auc"] > 0.6


def test_sdne_reconstruction_worked_example():
    row, weight = sparse.csr_array([[0.0, 1, 1]]), floats([[0.5], [0.5], [1]])
    close(
        sdne.reconstruction_loss(row, torch.ones(1, 1), weight, torch.zeros(3), np.arange(3), 10),
        25.25,
    )


def test_sdne_gives_twins_one_vector_and_reads_both_directions():
    star = small_graph([(0, 1), (0, 2), (2, 3), (1, 3)], "aaaaa")
    vectors = fit_chain("sdne", View(star, "link"), ())[1].embedding
    np.testing.assert_array_equal(vectors[0], vectors[3])
    assert not np.allclose(vectors[3], vectors[4])


def test_ball_distances_worked_examples_in_both_libraries():
    points, pairs = np.array([(0, 0), (0.5, 0), (0, 0.5)]), np.array([(0, 1), (1, 2)])
    expected = [0.688486, 0.304756]
    close(hyperbolic.pair_logits(floats(points), pairs).sigmoid(), expected)
    close(floats(BallScorer(points=points, logits=True).score(pairs)).sigmoid(), expected)
    coincident = floats(points[[1, 1]]).requires_grad_()
    hyperbolic.pair_logits(coincident, pairs[:1]).sum().backward()
    assert coincident.grad.isfinite().all()


def test_transport_in_the_ball_is_the_gyration_and_keeps_lengths():
    start, end, vectors = (0.2 * x.detach().double() for x in randoms((5, 3), (5, 3), (5, 3)))
    add, scale = (
        hyperbolic.mobius_add,
        (1 - hyperbolic.dot(end, end)) / (1 - hyperbolic.dot(start, start)),
    )
    gyrated = add(-add(end, -start), add(end, add(-start, vectors)))
    torch.testing.assert_close(poincare.transported(vectors, start, end), gyrated * scale)


def test_poincare_ranks_the_edges_of_a_tree_inside_the_ball():
    tree = small_graph([(child, (child - 1) // 3) for child in range(1, 121)], "a" * 121)
    fitted = fit_chain("poincare", View(tree, "link"), (), epochs=300)[1]
    others = np.random.default_rng(0).integers(121, size=(120, 2))
    assert np.linalg.norm(fitted.embedding, axis=1).max() < 1
    assert (fitted.scorer.score(tree.edges)[:, None] > fitted.scorer.score(others)).mean() > 0.9
