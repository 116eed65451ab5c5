"""Ranking, clustering and triple prediction."""

import networkx as nx
import numpy as np
import pytest

from evengraph.methods.fitted import TripleScorer
from evengraph.tasks.rank.measure import precision_at
from evengraph.tasks.triple.predict import filtered_ranks
from samples import predict_chain, random_graph, run_cell, split_graph


def test_plain_pagerank_is_its_own_reference():
    values, _ = run_cell(random_graph(100), "pagerank", "rank")
    assert (values["precision_at_50"], values["ndcg_at_50"]) == pytest.approx((1, 1))
    for metric in ("kl_divergence", "difference", "inform_bias_reduction"):
        assert values[metric] == pytest.approx(0, abs=1e-9)


def test_precision_counts_the_shared_top():
    assert precision_at(2, np.array([4.0, 3, 2, 1]), np.array([4.0, 1, 2, 3])) == 0.5


def test_cluster_measures_equal_networkx_and_the_reference_is_plain_spectral():
    graph = random_graph(100, n_groups=4)
    members = predict_chain("spectral", graph, "cluster", dim=4)[2]
    values, _ = run_cell(graph, "spectral", "cluster", dim=4)
    clusters = [set(np.flatnonzero(members == cluster)) for cluster in range(4)]
    assert values["modularity"] == pytest.approx(
        nx.community.modularity(nx.from_scipy_sparse_array(graph.links), clusters)
    )
    assert run_cell(graph, "spectral", "cluster", dim=10)[0]["nmi"] == pytest.approx(1)
    assert "nearly all nodes" in run_cell(graph, "constant", "cluster")[1]["s", "attribute_nmi"]
    assert values["s", "attribute_nmi"] > 0.5 > 0.1 > values["t", "attribute_nmi"]


def test_held_out_triples_join_entities_that_training_never_joins():
    graph = random_graph(directed=True)
    view, held_out = split_graph(graph, "triple")
    parts = [view.graph.triples, *held_out.evaluated.values()]
    assert sorted(np.vstack(parts).tolist()) == graph.triples.tolist()
    pairs = [{frozenset(pair) for pair in part[:, ::2].tolist()} for part in parts]
    assert sum(map(len, pairs)) == len(set().union(*pairs))
    assert pairs[0] == {frozenset(pair) for pair in view.graph.edges.tolist()}


def test_filtered_ranks_equal_a_plain_count():
    rng, true = np.random.default_rng(0), random_graph(directed=True).triples
    entities, relations = (
        rng.normal(size=(1, 60, 8)).view(complex),
        rng.normal(size=(3, 8)).view(complex),
    )
    scorer, known = (
        TripleScorer(entities, relations, np.zeros(3, dtype=int)),
        set(map(tuple, true.tolist())),
    )

    def score(head, relation, tail):
        return (entities[0, head] * relations[relation] * entities[0, tail].conj()).sum().real

    def rank(triple, rivals):
        return 1 + sum(score(*rival) > score(*triple) for rival in rivals if rival not in known)

    queries = true[::25]
    tails = [rank((h, r, t), [(h, r, x) for x in range(60)]) for h, r, t in queries.tolist()]
    heads = [rank((h, r, t), [(x, r, t) for x in range(60)]) for h, r, t in queries.tolist()]
    assert filtered_ranks(scorer, queries, true, heads=False).tolist() == tails
    assert filtered_ranks(scorer, queries[:, ::-1], true[:, ::-1], heads=True).tolist() == heads


def test_equal_scores_rank_in_the_middle():
    scorer, triple = (
        TripleScorer(np.ones((1, 5, 2)), np.ones((1, 2)), np.array([0])),
        np.array([[0, 0, 1]]),
    )
    assert filtered_ranks(scorer, triple, triple, heads=False).tolist() == [3]
