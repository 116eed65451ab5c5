import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import ndcg_score

import evengraph
from evengraph.metrics import leakage
from evengraph.metrics.retrieval import recall_and_ndcg
from samples import G, Z, random_graph


def values(rows, *names):
    return [rows[name].value for name in names]


def test_the_worked_embedding(figures):
    audit, rows = figures(G, {"z": (G.ids, Z)}, top_k=1)
    assert values(rows, "assortativity", "individual_bias", "individual_bias_relative") == (
        pytest.approx([11 / 21, 11, 0.55])
    )
    assert rows["acceptance_rate_parity"].value == pytest.approx(3 / 64)
    # Every pick is of the other group: three of b, two of a, whose population share is 3/5.
    of_a = [(metric, "a") for metric in ("exposure", "group_score", "group_score_population")]
    assert values(rows, *of_a) == pytest.approx([0.4, 0.1, 0.2])
    assert values(rows, "own_group_share", "own_group_excess") == pytest.approx([0, -0.52])
    scores = audit.node_scores.query("node == '0' and k == 1 and group == 'a'")
    assert scores[["value", "value_population"]].to_numpy().tolist() == [pytest.approx([0.5, 0.6])]


def test_attackers_read_as_in_a_study_and_skip_nodes_without_a_vector(figures):
    graph = random_graph(n=80, n_groups=3, unknown=0.1)
    del graph.attributes["t"]
    vectors, groups = graph.features.toarray(), graph.attributes["s"]
    ids = [*graph.ids[10:], "stranger"]
    audit, rows = figures(graph, {"e": (ids, vectors[[*range(10, 80), 0]])})
    kept = vectors[10:], groups.take(np.arange(10, 80))
    expected = leakage.attack(*kept, leakage.linear_attacker, 0).auc
    found = rows["representation_bias"]
    assert found.value == pytest.approx(expected)
    assert found.low < found.value < found.high
    assert values(rows, "nodes_without_vector", "vectors_without_node") == [10, 1]
    assert audit.node_scores.query("node == 'n0'").value.isna().tolist() == [True] * 17


def test_the_worked_pairs(figures, lettered):
    scored = {
        (0, 1): ([0.9, 0.8, 0.7], [0.6]),
        (0, 2): ([0.8, 0.3], [0.6, 0.2, 0.1]),
        (2, 3): ([0.6, 0.4], [0.2]),
    }
    table = pd.DataFrame(
        [(*ends, s, 1 - i) for ends, parts in scored.items() for i in (0, 1) for s in parts[i]],
        columns=["u", "v", "score", "label"],
    )
    audit, rows = figures(lettered("aabb"), pairs={"p": table}, threshold=0.5)
    names = "disparate_impact", "statistical_parity", "equal_opportunity", "equalised_odds"
    assert values(rows, *names) == pytest.approx([0.56, 11 / 35, 0.3, 0.3])
    names = "statistical_parity_pair_type", "equal_opportunity_pair_type", "accuracy"
    assert values(rows, *names) == pytest.approx([2 / 3, 1 / 2, 8 / 12])
    shuffled, _ = figures(lettered("aabb"), pairs={"p": table[::-1]}, threshold=0.5)
    pd.testing.assert_frame_equal(audit.metrics, shuffled.metrics)

    _, rows = figures(lettered("aabb"), pairs={"p": table.drop(columns="label")}, threshold=0.5)
    assert rows["statistical_parity"].value == pytest.approx(11 / 35)
    assert np.isnan(values(rows, "equal_opportunity", "equalised_odds", "auc", "accuracy")).all()
    _, rows = figures(lettered("aabb"), pairs={"p": table})
    assert rows["positive_rate"].value == pytest.approx(7 / 12)


def test_the_worked_classes(figures, lettered):
    scores = [0.9, 0.8, 0.6, 0.2, 0.7, 0.4, 0.3, 0.1, 0.8, 0.7, 0.6, 0.55]
    truth = [1, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0]
    table = pd.DataFrame({"id": range(12), "score": scores})[::-1]
    names = "accuracy", "auc", "statistical_parity", "equal_opportunity", "equalised_odds"
    for graph, given in [
        (lettered("aaaabbbbcccc", {"y": truth}, label="y"), table),
        (lettered("aaaabbbbcccc"), table.assign(label=truth[::-1])),
    ]:
        _, rows = figures(graph, predictions={"p": given}, threshold=0.5)
        assert values(rows, *names) == pytest.approx([7 / 12, 61 / 70, 3 / 4, 1 / 2, 1])
        assert rows["disparate_impact"].value == 1 / 4


def test_three_classes_give_the_least_fair_one(figures, lettered):
    predicted = [0, 0, 1, 0, 2, 2, 0, 1, 1, 1, 2, 1]
    table = pd.DataFrame(
        {"id": range(12), "prediction": predicted, "label": [0, 0, 1, 1, 2, 2] * 2}
    )
    _, rows = figures(lettered("a" * 6 + "b" * 6), predictions={"p": table})
    assert values(rows, "accuracy", "statistical_parity") == pytest.approx([3 / 4, 1 / 2])
    assert rows["statistical_parity_class_2", "a"].value == pytest.approx(1 / 3)


def test_an_unknown_label_counts_in_the_positive_rate_only(figures, lettered):
    table = pd.DataFrame(
        {"id": range(6), "prediction": [1, 0, 1, 1, 0, 0], "label": [1, 0, None, 1, 0, 0]}
    )
    _, rows = figures(lettered("aaabbb"), predictions={"p": table})
    assert values(rows, "statistical_parity", "equalised_odds") == pytest.approx([1 / 3, 0])


def test_a_continuous_attribute_gets_the_distance_correlation(figures, lettered):
    graph = lettered("123456", continuous="s")
    column = np.array([[1], [1], [2], [4], [4], [9]])
    audit, rows = figures(graph, {"e": (range(6), column)})
    assert rows["distance_correlation"].value == pytest.approx(0.920087, abs=1e-6)
    with pytest.raises(evengraph.InputError, match="the attribute is continuous"):
        audit.failures("representation_bias>0.7")


@pytest.fixture
def shop():
    """Users 1 to 4 and items 1 to 5. Item 1 is the most popular, and items 4 and 5 are indie."""
    edges = pd.DataFrame([(1, 1), (2, 1), (3, 1), (4, 2)], columns=["user", "item"])
    users = pd.DataFrame({"id": [1, 2, 3, 4], "sex": list("ffmm")})
    items = pd.DataFrame({"id": [1, 2, 3, 4, 5], "maker": ["big"] * 3 + ["indie"] * 2})
    return evengraph.load_graph(edges, users, items, bipartite=True, sensitive=["sex", "maker"])


@pytest.mark.parametrize("given_as", ["vectors", "lists"])
def test_a_recommender_worked_by_hand(figures, shop, given_as):
    best = {1: (2, 3), 2: (2, 3), 3: (2, 3), 4: (1, 3)}
    if given_as == "vectors":
        given = {
            "embeddings": {"r": {user: [1.0] for user in best}},
            "item_embeddings": {"r": {item: [6.0 - item] for item in range(1, 6)}},
        }
    else:
        listed = [(u, item, -rank) for u, picks in best.items() for rank, item in enumerate(picks)]
        table = pd.DataFrame(listed[::-1], columns=["user", "item", "score"])
        given = {"recommendations": {"r": table}}
    # The last two are a training edge and an unknown item.
    test = pd.DataFrame([(1, 2), (2, 3), (2, 5), (3, 4), (1, 1), (4, 9)], columns=["user", "item"])
    audit, rows = figures(shop, **given, test_edges=test, top_k=2)
    by_group = ("recall_at_2", "f"), ("recall_at_2", "m")
    assert values(rows, "recall_at_2", *by_group, "recall_at_2_gap") == [0.5, 0.75, 0, 0.75]
    second = 1 / np.log2(3)
    assert rows["ndcg_at_2", "f"].value == pytest.approx((1 + second / (1 + second)) / 2)
    indie = [(metric, "indie") for metric in ("exposure", "group_score", "group_score_population")]
    assert values(rows, *indie) == pytest.approx([0, 0.5, 0.4])
    assert values(rows, "popular_share", "coverage") == pytest.approx([1 / 8, 3 / 5])
    # Items 3, 4 and 5 have no edge, and so share the last three fifths.
    assert rows["exposure_by_popularity", "least linked"].value == pytest.approx(1 / 6)
    assert rows["acceptance_rate_parity_gap"].value == pytest.approx(8 / 12)
    assert "Test edges that are loops or in the graph already, left out: 1." in audit.notes
    assert "Test edges with an end that is not in the graph, left out: 1." in audit.notes


def test_users_without_items_name_what_is_missing(figures, shop):
    audit, rows = figures(shop, {"r": {user: [user] for user in range(1, 5)}})
    assert np.isnan(values(rows, "individual_bias", "group_score_max", "coverage")).all()
    assert any("needs one of items" in sentence for sentence in audit.findings)


def test_an_unknown_item_keeps_its_place_in_a_list(figures, shop):
    table = pd.DataFrame({"user": [1, 1], "item": [99, 2], "rank": [1, 2]})
    test = pd.DataFrame({"user": [1, 2], "item": [2, 2]})
    _, rows = figures(shop, recommendations={"r": table}, test_edges=test)
    assert rows["ndcg_at_10"].value == pytest.approx(1 / np.log2(3))
    assert "1 nodes with test edges but no list" in rows["ndcg_at_10"].note


def test_an_undirected_test_edge_counts_for_both_ends(figures):
    test = pd.DataFrame({"u": [0], "v": [4]})
    _, rows = figures(G, {"z": (G.ids, Z)}, test_edges=test, top_k=1)
    assert values(rows, ("recall_at_1", "a"), ("recall_at_1", "b")) == [1, 0]


def test_ndcg_is_scikit_learns():
    rng = np.random.default_rng(0)
    scores, relevant = rng.random((30, 30)), rng.random((30, 30)) < 0.25
    _, ndcg = recall_and_ndcg(np.argsort(-scores)[:, :5], np.argwhere(relevant))
    assert ndcg.mean() == pytest.approx(ndcg_score(relevant, scores, k=5))


def test_of_many_nodes_a_sample_gets_its_exact_lists_and_wider_intervals(figures):
    graph = random_graph(n=800)
    del graph.attributes["t"]
    embedding = {"e": (graph.ids, graph.features.toarray())}
    (whole, exact), (part, rows) = (figures(graph, embedding, most_lists=n) for n in (800, 100))
    scores = [a.node_scores.query("score == 'group' and k == 10").value for a in (whole, part)]
    assert scores[1].notna().mean() == 100 / 800
    assert scores[1].dropna().equals(scores[0][scores[1].notna()])
    sampled, truth = rows["own_group_share"], exact["own_group_share"]
    assert sampled.low < truth.value < sampled.high
    assert sampled.high - sampled.low > 1.5 * (truth.high - truth.low)
    assert "lists of 100 of 800 nodes" in sampled.note
    assert pd.isna(values(rows, "coverage", "acceptance_rate_parity")).all()


def test_the_sample_of_lists_is_drawn_from_the_nodes_with_a_vector(figures):
    graph = random_graph(n=800)
    few = {"e": (graph.ids[:100], graph.features.toarray()[:100])}
    audit, rows = figures(graph, few, most_lists=100)
    assert (audit.embeddings["e"].recommended[:100] >= 0).all()
    assert 0 < rows["coverage"].value <= 100 / 800


def test_the_graphs_favourable_class_holds_whether_or_not_the_table_repeats_the_labels(
    figures, lettered
):
    labels = [0, 1] * 4
    graph = lettered("aaaabbbb", {"y": labels}, label="y", positive="0")
    table = pd.DataFrame({"id": range(8), "prediction": [0, 0, 0, 1, 0, 0, 1, 1]})
    for given in (table, table.assign(label=labels)):
        _, rows = figures(graph, predictions={"p": given})
        assert rows["disparate_impact"].value == pytest.approx(2 / 3)


def test_nodes_without_a_vector_are_no_part_of_the_lists_population(figures, lettered):
    letters, vectors = "abab" * 5, np.random.default_rng(0).normal(size=(20, 3))
    whole, padded = (lettered(letters + more) for more in ("", "bbbbbbcc"))
    audits = [figures(g, {"z": (whole.ids, vectors)}, top_k=3) for g in (whole, padded)]
    names = "own_group_excess", "group_score_max", "group_score_population_max"
    assert values(audits[1][1], *names) == pytest.approx(values(audits[0][1], *names))
    first, second = (a.node_scores.dropna(subset="value_population") for a, _ in audits)
    assert second["value_population"].tolist() == pytest.approx(first["value_population"].tolist())
