from dataclasses import replace

import numpy as np
import pytest
import torch

from evengraph.columns import Label
from evengraph.methods.adversarial import cfc, dkge, fairgnn, flip, flip_greedy
from evengraph.methods.apply import adjust_scores
from evengraph.methods.parts.training import array, evaluating, floats, indices, session
from evengraph.methods.view import Scored, View
from evengraph.metrics import leakage
from evengraph.metrics.modularity import EdgeTally, modularity, modularity_reduction
from samples import fit_chain, groups, random_graph, run_cell, small_graph, split_graph

PATH_6 = small_graph([(i, i + 1) for i in range(5)], "aaabbb")


def leak(vectors, attribute):
    return leakage.attack(vectors, attribute, leakage.linear_attacker, 0).auc


@pytest.mark.parametrize(
    ("name", "strength"),
    [("cfc", "gamma"), ("flip", "alpha"), ("dkge", "weight"), ("fipr", "gamma")],
)
def test_at_strength_zero_the_attribute_changes_nothing(name, strength):
    def same_for_both_attributes(**params):
        fits = [fit_chain(name, View(random_graph(), "link"), (a,), **params)[1] for a in "st"]
        return np.array_equal(*(fitted.embedding for fitted in fits))

    assert same_for_both_attributes(**{strength: 0})
    assert not same_for_both_attributes()


def test_cfc_loss_worked_example():
    vectors = floats([(1, 0), (0.6, 0.8), (0.8, 0.6)])
    loss = cfc.edge_loss(vectors, np.array([[0, 1]]), np.array([[0, 2]]), 1)
    graph = replace(
        small_graph([(0, 1)], "abababa"),
        attributes={"s": groups("abababa"), "t": groups("abcdefg")},
    )
    model = cfc.Model(View(graph, "link", ("s", "t")), cfc.Params(dim=2), 0)
    for k, adversary in enumerate(model.adversaries):
        for parameter in adversary[-1].parameters():
            parameter.data.zero_()
        loss -= 10 * model.exposure(k, vectors, indices([0, 1, 2]), torch.ones(3))
    assert loss.item() == pytest.approx(-25.190573, abs=1e-5)


def test_cfc_trains_only_the_chosen_filter_and_adversary():
    view = View(random_graph(), "link", ("s", "t"))
    model = cfc.Model(view, cfc.Params(), 0)
    parts = [*model.filters, *model.adversaries]
    before = [next(part.parameters()).clone() for part in parts]
    model.step(view.graph.edges, view.graph.edges[::-1] * [1, 0], np.array([1]))
    assert [
        not torch.equal(b, next(p.parameters())) for b, p in zip(before, parts, strict=True)
    ] == [False, True] * 2


def test_cfc_filters_compose_and_each_hides_its_own_attribute():
    rng, codes = np.random.default_rng(0), np.array([np.arange(240) % 2, np.arange(240) // 2 % 2])
    shared = (codes[:, :, None] == codes[:, None]).sum(axis=0)
    edges = np.argwhere(np.triu(rng.random((240, 240)) < 0.012 * 6.0**shared))
    attributes = {name: groups(map(str, row)) for name, row in zip("st", codes, strict=True)}
    view, params = (
        View(replace(small_graph(edges, "a" * 240), attributes=attributes), "link", ("s", "t")),
        cfc.Params(gamma=1, dim=8, epochs=1200),
    )
    with session(params, 0):
        model = cfc.train(view, params, 0)
    with evaluating(model.filters):
        for hidden, kept in ((0, 1), (1, 0)):
            vectors = array(model.filtered(indices(range(240)), np.array([hidden])))
            assert (
                leak(vectors, attributes["st"[hidden]])
                < leak(vectors, attributes["st"[kept]]) - 0.15
            )
            np.testing.assert_allclose(
                array(model.filtered(indices([7]), np.array([hidden]))), vectors[[7]], atol=1e-5
            )


def test_flip_skipgram_has_the_gradient_of_a_plain_sum():
    generator = torch.Generator().manual_seed(0)
    centres, others = ((2 * torch.randn(1, n, 3, generator=generator)) for n in (4, 6))
    centres, others = centres.requires_grad_(), others.requires_grad_()
    in_window = (np.abs(np.subtract.outer(range(4), range(4))) == 1)[None]
    logits, log_sigmoid = (centres[0] @ others[0].T).clamp(-10, 10), torch.nn.functional.logsigmoid
    terms = [
        -log_sigmoid(logits[u, v]) - 5 * log_sigmoid(-logits[u, 4:]).mean()
        for u, v in np.argwhere(in_window[0])
    ]
    losses = flip.skipgram_pull(centres, others, in_window, 5), torch.stack(terms).mean()
    torch.testing.assert_close(*(torch.autograd.grad(loss, [centres, others]) for loss in losses))


def test_flip_scores_pairs_symmetrically():
    scorer, pairs = (
        fit_chain("flip", View(random_graph(), "link"), ("s",))[1].scorer,
        random_graph().edges,
    )
    np.testing.assert_allclose(scorer.score(pairs), scorer.score(pairs[:, ::-1]))


def test_modularity_reduction_worked_example():
    attribute = PATH_6.attributes["s"]
    true, predicted = (np.vstack([PATH_6.edges, (0, 2), pair]) for pair in ((3, 5), (0, 5)))
    assert (modularity(true, attribute), modularity(predicted, attribute)) == pytest.approx(
        (5 / 14, 10 / 49)
    )
    assert modularity_reduction(true, predicted, attribute) == pytest.approx(3 / 7)
    after = EdgeTally.of(true, attribute).modularity_after(
        np.array([0, 0]), np.array([1, 0]), np.array([1, -1])
    )
    assert after - 5 / 14 == pytest.approx([-0.107143, -0.037698], abs=1e-6)


def test_greedy_inverts_what_lowers_modularity_most_whatever_the_pairs_order():
    pairs, scores = np.array([(0, 2), (3, 5), (0, 5), (1, 4)]), np.array([0.9, 0.8, 0.4, 0.1])
    for order in ([0, 1, 2, 3], [3, 1, 0, 2]):
        scored = Scored(View(PATH_6, "link"), pairs[order], scores[order], 0.5)
        found = adjust_scores(
            flip_greedy.FLIP_GREEDY, flip_greedy.Params(share=0.25), scored, ("s",), 0
        )
        assert found == pytest.approx(np.array([0.9, 0.8, 0.6, 0.1])[order])


def test_greedy_lowers_the_predicted_modularity_in_a_cell():
    plain, greedy = (run_cell(random_graph(200), chain) for chain in ("svd", "svd+flip-greedy"))
    assert greedy[0]["s", "modularity_reduction"] > plain[0]["s", "modularity_reduction"]
    assert "given pairs only" in greedy[1]["s", "acceptance_rate_parity"]


def test_dkge_kl_term_worked_example():
    assert dkge.imbalance(floats([(2, 0)])).item() == pytest.approx(0.433781, abs=1e-6)
    assert dkge.imbalance(floats([(3, 3, 3)])).item() == pytest.approx(0, abs=1e-6)


def test_dkge_guesser_never_moves_the_entities():
    guesser, table = (
        dkge.Guesser(View(random_graph(), "link", ("s",)), 4, False),
        torch.randn(60, 4, requires_grad=True),
    )
    values = guesser.values.clone()
    guesser.train_then_judge(table, np.arange(60))
    assert table.grad is None
    assert not torch.equal(values, guesser.values)


def test_dkge_leaks_less_as_its_weight_grows():
    graph = random_graph(120)
    fits = [fit_chain("dkge", View(graph, "link"), ("s",), weight=w, steps=200)[1] for w in (0, 10)]
    plain, fair = (leak(fitted.vectors(), graph.attributes["s"]) for fitted in fits)
    assert fair < plain - 0.15


def test_dkge_adds_the_attribute_in_whitelisted_relations_only():
    view = split_graph(random_graph(directed=True), "triple")[0]
    fitted = fit_chain("dkge", view, ("s",), whitelist=["1"])[1]
    plain, informed = fitted.triples.entities
    assert fitted.triples.table_of_relation.tolist() == [0, 1, 0]
    np.testing.assert_array_equal(plain.view(float), fitted.embedding)
    hints = informed - plain
    np.testing.assert_allclose(hints, np.tile(hints[:2], (30, 1)), atol=1e-6)
    assert not np.allclose(hints[0], hints[1])


def test_fairgnn_covariance_worked_example():
    predicted = floats([0.9, 0.7, 0.4, 0.2])
    assert fairgnn.covariance(predicted, floats([1, 1, 0, 0])).item() == pytest.approx(0.125)
    assert fairgnn.covariance(predicted, floats([1, 0.8, 0.3, 0])).item() == pytest.approx(0.10625)


def test_fairgnn_takes_the_fairest_epoch_that_is_nearly_the_best():
    records = np.array([(0.5, 0.9, 0), (0.8, 0.9, 0.3), (0.78, 0.88, 0.1)])
    assert fairgnn.choose_epoch(records, 0.95) == 2
    assert fairgnn.choose_epoch(np.array([(0.9, 0.5, 0), (0.5, 0.9, 0.3)]), 0.95) == 1


def test_fairgnn_without_its_terms_is_the_plain_network():
    view = split_graph(random_graph(), "node")[0]
    # The loss on the labels set aside is still falling, so both keep the last epoch.
    shared = {"epochs": 11, "hidden": 16, "lr": 0.001, "weight_decay": 0}
    plain, fair = (
        fit_chain("gcn", view, (), **shared)[1],
        fit_chain("fairgnn", view, ("s",), alpha=0, beta=0, **shared)[1],
    )
    np.testing.assert_allclose(plain.class_probabilities, fair.class_probabilities, atol=1e-6)


def test_fairgnn_reads_only_the_attributes_it_is_shown_and_estimates_the_rest():
    view = replace(split_graph(random_graph(200), "node")[0], protect=("s",))
    shown, true = fairgnn.shown_groups(view, 30, 0), view.groups
    estimate = fairgnn.estimate_attribute(view, shown, fairgnn.Params(epochs=50), 0)
    assert shown.known.sum() == 30
    assert ((estimate > 0.5) == true.codes)[~shown.known].mean() > 0.8
    altered = replace(true, codes=np.where(shown.known, true.codes, 1 - true.codes))
    other = replace(view, graph=replace(view.graph, attributes={"s": altered}))
    fits = [fit_chain("fairgnn", v, ("s",), known=30)[1].class_probabilities for v in (view, other)]
    np.testing.assert_array_equal(*fits)


def test_fairgnn_narrows_the_gap_and_still_predicts():
    graph = random_graph(200)
    graph = graph.keep_edges(np.arange(graph.n_edges) % 10 == 0)
    merit = graph.features.toarray()[:, 1] + graph.attributes["s"].codes
    graph = replace(
        graph,
        label=Label.from_classes("y", groups(np.where(merit > np.median(merit), "1", "0")), "1"),
    )
    plain, fair = (
        run_cell(graph, "fairgnn", "node", epochs=300, lr=0.01, **p)[0]
        for p in ({"alpha": 0, "beta": 0}, {})
    )
    gap = "s", "statistical_parity_mean_score"
    assert fair[gap] < plain[gap] / 2
    assert fair["auc"] > 0.6
    assert 0.2 < fair["positive_rate"] < 0.8
