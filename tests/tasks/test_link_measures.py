from dataclasses import dataclass, replace

import networkx as nx
import numpy as np
import pytest
from scipy.special import logit

from evengraph.methods.fitted import Bilinear, Fitted
from evengraph.metrics.ranking import representation_shortfalls
from evengraph.tasks.cell import Cell
from evengraph.tasks.link.hold_out import Examples, HeldOutLinks
from evengraph.tasks.link.measure import measure
from evengraph.tasks.link.predict import LinkPredictions, threshold_accepting
from evengraph.tasks.link.recommendations import GroupPairs, recommended_groups
from samples import G, Z, by_name, groups, random_graph, run_cell, small_graph, split_graph

DOT = Bilinear(left=Z, right=Z, logits=True)
GRAPH = small_graph([(0, 1), (0, 5), (5, 6)], "aaaaabbbbb?")


@dataclass
class Scored:
    """Pairs of one type: the probabilities of its edges, and of its non-edges."""

    ends: tuple
    edges: tuple
    non_edges: tuple = ()


P = [
    Scored((0, 1), (0.9, 0.8, 0.7), (0.6,)),
    Scored((0, 5), (0.8, 0.3), (0.6, 0.2, 0.1)),
    Scored((5, 6), (0.6, 0.4), (0.2,)),
]


def measured(example, non_edges=50):
    rows = [
        (s.ends, t, p) for s in example for t, ps in ((1, s.edges), (0, s.non_edges)) for p in ps
    ]
    pairs, truth, probabilities = map(np.array, zip(*rows, strict=True))
    examples, zeros = Examples(pairs, truth == 1), np.zeros((GRAPH.n_nodes, 1))
    scorer = Bilinear(left=zeros, right=zeros, logits=True)
    predictions = LinkPredictions(scorer, {"test": logit(probabilities)}, 0.0, scorer.logits)
    held_out = HeldOutLinks(examples, {"test": examples}, non_edges)
    return measure(Cell(GRAPH, GRAPH, Fitted(), 0, 1, 5), held_out, predictions)


@pytest.mark.parametrize(
    ("metric", "expected"),
    [
        ("disparate_impact", 0.56),
        ("statistical_parity", 11 / 35),
        ("statistical_parity_mean_score", 0.2),
        ("equal_opportunity", 0.3),
        ("statistical_parity_pair_type", 2 / 3),
        ("equal_opportunity_pair_type", 1 / 2),
        ("equal_opportunity_pair_type_mean_score", 0.8 - 0.5),
        # Each of the 5 non-edges stands for 10.
        ("statistical_parity_all_pairs", (4 + 10) / (5 + 20) - (1 + 10) / (2 + 30)),
        # A fifth of 12 pairs is 2.
        ("acceptance_rate_parity_overall", 0.025139),
    ],
)
def test_parity_worked_example(metric, expected):
    values, _ = by_name(measured(P))
    assert values["s", metric] == pytest.approx(expected, abs=1e-6)


def test_rates_are_stored_with_their_counts():
    rates = [row[2:] for row in measured(P).rates if row[1] == "statistical_parity_pair_type"]
    assert rates == [("a – a", 1, 4), ("a – b", 2 / 5, 5), ("b – b", 1 / 3, 3)]


def test_pooling_can_hide_a_gap_between_pair_types():
    example = [Scored((0, 1), [0.9] * 4), Scored((5, 6), [0.1] * 4), Scored((0, 5), [0.9, 0.1] * 2)]
    example[0].non_edges, example[0].edges = [0.9], [0.9] * 3
    values, _ = by_name(measured(example))
    assert values["s", "statistical_parity"] == 0
    assert values["s", "statistical_parity_pair_type"] == 1


def test_pairs_with_an_unknown_end_change_no_gap_and_are_noted():
    before, _ = by_name(measured(P))
    after, notes = by_name(measured([*P, Scored((0, 10), (0.9,), (0.9, 0.8))]))
    for metric in ("disparate_impact", "statistical_parity", "equal_opportunity_pair_type"):
        assert after["s", metric] == before["s", metric]
    assert after["s", "unknown_nodes"] == 1
    assert "1 nodes of unknown value" in notes["s", "statistical_parity"]


def test_a_gap_without_two_rates_is_null_with_a_reason():
    values, notes = by_name(measured([P[0], Scored((0, 5), (), (0.6,)), P[2]]))
    assert values["s", "equal_opportunity"] is None
    assert notes["s", "equal_opportunity"] == "fewer than two groups have a rate"
    assert "groups left out: a – b" in notes["s", "equal_opportunity_pair_type"]
    assert notes["s", "representation_bias"] == "the method has no embedding"


def test_ndkl_ranks_by_score_against_the_training_edges_shares():
    values, _ = by_name(measured([Scored((0, 1), (0.9,)), Scored((0, 5), (), (0.2,))]))
    weight = 1 / np.log2(3)
    assert values["s", "ndkl"] == pytest.approx((np.log(3) + weight * np.log(1.5)) / (1 + weight))


def test_the_order_of_pairs_changes_nothing():
    distinct = [
        Scored((u, v), *(((p,), ()) if (u + v) % 3 else ((), (p,))))
        for u in range(10)
        for v in range(u + 1, 10)
        for p in [0.2 + 0.3 * (u % 3)]
    ]
    assert by_name(measured(distinct))[0] == pytest.approx(by_name(measured(distinct[::-1]))[0])


@pytest.mark.parametrize(
    ("graph", "rates", "variance"),
    [
        (G, [0, 1 / 2, 1 / 3, 0], 3 / 64),
        (G.keep_edges(np.zeros(5, dtype=bool)), [5 / 18, 2 / 9, 1 / 6, 1 / 2], 0.016011),
    ],
)
def test_acceptance_rate_worked_examples(graph, rates, variance):
    found = GroupPairs(graph, graph.attributes["s"]).acceptance_rates(
        recommended_groups(graph, DOT, 1)["s"]
    )
    assert found.values == pytest.approx(rates)
    assert found.variance() == pytest.approx(variance, abs=1e-6)


def test_users_are_recommended_items_only():
    graph = small_graph([(0, 2)], "??xyy", is_item=np.array([False, False, True, True, True]))
    picks = recommended_groups(graph, DOT, 1)["s"]
    assert picks.tolist() == [[0, 1], [0, 1]]
    assert GroupPairs(graph, graph.attributes["s"]).acceptance_rates(picks).values.tolist() == [
        0,
        2 / 4,
    ]
    assert recommended_groups(replace(graph, attributes={"s": groups("ab???")}), DOT, 1) == {}


def test_with_the_attribute_on_one_side_the_type_is_that_sides_group():
    values, notes = run_cell(random_graph(100, bipartite="users"), "degree")
    assert values["s", "statistical_parity"] is None
    assert "only the users" in notes["s", "statistical_parity"]
    assert 0 <= values["s", "statistical_parity_pair_type"] <= 1
    assert values["s", "unknown_nodes"] == 0


def test_the_threshold_accepts_as_many_pairs_as_asked_or_as_ties_allow():
    assert threshold_accepting(2, np.array([0.1, 0.9, 0.4, 0.3])) == 0.4
    # The median is 0 here, which would accept every pair and hide every gap.
    assert threshold_accepting(4, np.array([0, 0, 0, 0, 0, 1, 2, 3.0])) == 1


def test_a_continuous_attribute_is_measured_without_binning():
    graph = random_graph(200, continuous=True)
    (view, held_out), ages = split_graph(graph, "link"), graph.attributes["s"].values
    scores = {name: -np.ptp(ages[e.pairs], axis=1) for name, e in held_out.evaluated.items()}
    zeros = np.zeros((200, 1))
    by_age = LinkPredictions(Bilinear(left=zeros, right=zeros, logits=False), scores, -0.5, False)
    cell = Cell(view.graph, view.graph, Fitted(3 * ages[:, None]), 0, 1, 0)
    leaky, blind = by_name(measure(cell, held_out, by_age))[0], run_cell(graph, "random")[0]
    for metric in ("distance_correlation", "distance_correlation_scores"):
        assert leaky["s", metric] == pytest.approx(1)
        assert blind["s", metric] == pytest.approx(0, abs=0.03)


def test_fairdrops_three_dyadic_groupings():
    example = [
        Scored((0, 1), (0.9, 0.9), (0.9, 0.1)),
        Scored((0, 5), (0.9, 0.1), (0.1, 0.1)),
        Scored((5, 6), (0.9,), (0.1,)),
    ]
    values, _ = by_name(measured(example))
    for form, gaps in {
        "": (5 / 12, 1 / 2),
        "_end_group": (5 / 24, 1 / 3),
        "_pair_type": (1 / 2, 1 / 2),
    }.items():
        found = values["s", f"statistical_parity{form}"], values["s", f"equalised_odds{form}"]
        assert found == pytest.approx(gaps)


def test_equality_of_representation_worked_example():
    graph, picks = small_graph([(0, 1)], "aabb"), np.array([[1, 1], [1, 0], [0, 1], [0, 1.0]])
    rates = GroupPairs(graph, graph.attributes["s"]).acceptance_rates(picks)
    assert rates.variance() == pytest.approx(51 / 256)
    assert rates.variance_of_shares() * 5**2 == pytest.approx(11 / 16)
    assert representation_shortfalls(picks) == pytest.approx([1 / 8, -1 / 8])


def test_pairs_with_an_isolated_end_are_left_out_of_one_auc():
    values, _ = by_name(measured([Scored((0, 1), (0.4,), (0.6,)), Scored((0, 2), (), (0.1,))]))
    assert (values["auc"], values["auc_connected"], values["isolated_nodes"]) == (0.5, 0, 7)


def test_modularity_is_taken_with_the_true_and_with_the_accepted_pairs():
    values, _ = by_name(measured([Scored((0, 2), (0.1,)), Scored((2, 7), (), (0.9,))]))
    for metric, added in {"modularity_true": (0, 2), "modularity_predicted": (2, 7)}.items():
        reference = nx.Graph([*GRAPH.edges.tolist(), added])
        blocks = [{node for node in reference if (node < 5) == side} for side in (True, False)]
        assert values["s", metric] == pytest.approx(nx.community.modularity(reference, blocks))
