from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import torch
from hypothesis import given
from scipy.special import expit, logit

from evengraph.methods.fitted import distance_scorer
from evengraph.methods.parts.maxent_prior import degree_prior, group_prior
from evengraph.methods.parts.training import array, floats
from evengraph.methods.priors import fipr
from evengraph.methods.view import View
from samples import any_graph, fit_chain, groups, random_graph, small_graph


def probabilities(prior):
    n = len(prior.strata)
    return expit(prior.logits(np.indices((n, n)).reshape(2, -1).T)).reshape(n, n) * (1 - np.eye(n))


def test_priors_of_the_cube():
    cube = small_graph(
        list(nx.convert_node_labels_to_integers(nx.hypercube_graph(3)).edges), "aaaabbbb"
    )
    assert probabilities(degree_prior(cube))[0, 1:] == pytest.approx(3 / 7, abs=1e-5)
    biased = probabilities(group_prior(cube, cube.attributes["s"].strata))
    assert biased[0, 1:] == pytest.approx([2 / 3] * 3 + [1 / 4] * 4, abs=1e-5)


@given(any_graph.filter(lambda graph: not graph.directed))
def test_expected_group_degrees_are_the_observed_ones(graph):
    strata = graph.attributes["s"].strata
    members = strata[:, None] == np.arange(strata.max() + 1)
    np.testing.assert_allclose(
        probabilities(group_prior(graph, strata)) @ members, graph.links @ members, atol=2e-3
    )


def test_a_node_linked_to_all_others_has_a_prior():
    star = small_graph([(0, 1), (0, 2), (0, 3), (1, 2)], "aaaa")
    np.testing.assert_allclose(probabilities(degree_prior(star)), star.links.toarray(), atol=2e-3)


def test_cne_posterior_worked_example():
    scorer = distance_scorer(
        np.array([[0.0], [1], [2]]), (1 - 1 / 4) / 2, np.full(3, logit(0.1) / 2), np.log(2)
    )
    found = expit(scorer.score(np.array([(0, 0), (0, 1), (0, 2)])))
    assert found == pytest.approx([0.181818, 0.132495, 0.047242], abs=1e-6)


def test_with_equal_spreads_cne_and_debayes_predict_the_degree_prior():
    view = View(random_graph(), "link")
    expected = fit_chain("maxent", view, ())[1].scorer.score(view.graph.edges)
    for name in ("cne", "debayes"):
        assert fit_chain(name, view, ("s",), spread=1)[1].scorer.score(
            view.graph.edges
        ) == pytest.approx(expected)


def test_debayes_with_one_group_and_fipr_at_zero_are_cne():
    view = View(replace(random_graph(), attributes={"s": groups("a" * 60)}), "link")
    expected = fit_chain("cne", view, ())[1].embedding
    for name, params in (("debayes", {}), ("fipr", {"model": "cne", "gamma": 0})):
        np.testing.assert_array_equal(
            fit_chain(name, view, ("s",), **params)[1].embedding, expected
        )


def test_fipr_projection_worked_example():
    logits, cells = logit([0.9, 0.5, 0.4, 0.2]), np.array([0, 0, 1, 1])
    shifts = fipr.fair_shifts(logits, cells, np.zeros(2))
    assert shifts == pytest.approx([-np.log(3), np.log(6) / 2], abs=1e-5)
    tensor = floats(logits).requires_grad_()
    loss = fipr.divergence(tensor, floats(shifts[cells]))
    assert loss.item() == pytest.approx(0.101791, abs=1e-5)
    assert array(torch.autograd.grad(loss, tensor)[0]) == pytest.approx(
        [0.0375, 0.0625, -0.055051, -0.044949], abs=1e-5
    )
    assert fipr.fair_shifts(logits + shifts[cells], cells, np.zeros(2)) == pytest.approx(
        [0, 0], abs=1e-5
    )


def test_fipr_projects_cells_that_are_far_off_or_empty():
    logits, cells = np.array([-40.0, -35, 20, 3, 0]), np.array([0, 0, 2, 2, 3])
    fair = expit(logits + fipr.fair_shifts(logits, cells, np.zeros(4))[cells])
    assert [fair[cells == c].mean() for c in (0, 2, 3)] == pytest.approx(
        [expit(logits).mean()] * 3, abs=1e-5
    )


def test_fipr_cells_are_ordered_on_directed_graphs_only():
    cells = {
        d: fipr.pair_cells(View(random_graph(directed=d), "link", ("s",))) for d in (False, True)
    }
    assert [table[0, 1] == table[1, 0] for table in cells.values()] == [True, False]
    assert set(cells[True][2]) == {-1}


@pytest.mark.parametrize("criterion", ["parity", "opportunity"])
def test_fipr_narrows_the_gap_it_is_given(criterion):
    graph = random_graph(120)
    pairs = graph.edges if criterion == "opportunity" else np.column_stack(np.triu_indices(120, 1))
    intra = np.equal(*graph.attributes["s"].codes[pairs].T)

    def gap(gamma):
        fitted = fit_chain(
            "fipr",
            View(graph, "link"),
            ("s",),
            criterion=criterion,
            gamma=gamma,
            epochs=100,
            partners=100,
        )[1]
        chances = expit(fitted.scorer.score(pairs))
        return abs(chances[intra].mean() - chances[~intra].mean())

    assert gap(100) < gap(0) / 3
