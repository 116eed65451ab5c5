from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from evengraph.columns import Label
from evengraph.errors import InputError
from evengraph.metrics.utility import auc
from evengraph.tasks.link import negatives
from evengraph.tasks.link.hold_out import with_negatives
from evengraph.tasks.link.predict import predict
from samples import (
    SAMPLERS,
    any_graph,
    builtin,
    fit_chain,
    groups,
    random_graph,
    small_graph,
    split_graph,
)


def unordered(pairs):
    return {frozenset(pair) for pair in pairs.tolist()}


def positives(examples):
    return examples.pairs[examples.truth]


def non_edges(examples):
    return examples.pairs[~examples.truth]


@given(any_graph)
def test_the_four_parts_share_no_pair_in_either_direction(graph):
    view, held = split_graph(graph, "link")
    examples = held.classifier, held.evaluated["validation"], held.evaluated["test"]
    parts = [view.graph.edges, *map(positives, examples)]
    assert sorted(np.vstack(parts).tolist()) == graph.edges.tolist()
    total = len(unordered(graph.edges))
    sizes = [len(unordered(part)) for part in parts]
    assert sum(sizes) == total
    assert sizes == pytest.approx([0.7 * total, *[0.1 * total] * 3], abs=1)
    assert view.graph.label is None


@given(any_graph)
def test_negatives_are_distinct_non_edges_one_per_positive(graph):
    view, held = split_graph(graph, "link")
    assert set(held.evaluated) == {"validation", "test", *SAMPLERS}
    learnt = unordered(non_edges(held.classifier))
    assert not learnt & (unordered(view.graph.edges) | unordered(positives(held.classifier)))
    for name, examples in held.evaluated.items():
        drawn = unordered(non_edges(examples))
        assert len(drawn) == len(positives(examples))
        assert all(len(pair) == 2 for pair in drawn)
        assert not drawn & (unordered(graph.edges) | learnt)
        assert name == "validation" or not drawn & unordered(held.evaluated["validation"].pairs)
        if graph.bipartite:
            assert (graph.is_item[examples.pairs] == [False, True]).all()


def test_uniform_negatives_are_uniform():
    graph, rng = small_graph([(0, 1), (1, 2), (3, 4)], "aaabb"), np.random.default_rng(0)
    propose = negatives.uniform(graph)
    draws = [
        negatives.draw_negatives(graph, graph.edges, graph.edges, propose, rng) for _ in range(700)
    ]
    counts = Counter(tuple(pair) for pairs, _ in draws for pair in pairs.tolist())
    assert list(counts.values()) == pytest.approx([300] * 7, abs=45)


def test_matched_negatives_have_their_positives_type_and_hard_ones_are_close():
    graph = random_graph(300, n_groups=3, unknown=0.1)
    view, held = split_graph(graph, "link")
    codes, matched, hard = (
        graph.attributes["s"].codes,
        held.evaluated["matched"],
        held.evaluated["hard"],
    )
    np.testing.assert_array_equal(
        np.sort(codes[positives(matched)]), np.sort(codes[non_edges(matched)])
    )
    common_neighbours = (view.graph.links @ view.graph.links).toarray()
    assert common_neighbours[tuple(non_edges(hard).T)].all()
    assert all(set(a) & set(b) for a, b in zip(positives(hard), non_edges(hard), strict=True))


def test_stand_ins_are_counted_and_a_full_graph_is_refused():
    graph, rng = small_graph([(0, 1), (2, 3)], "aabb"), np.random.default_rng(0)
    assert (
        negatives.draw_negatives(graph, graph.edges, graph.edges, negatives.hard(graph), rng)[1]
        == 2
    )
    full = small_graph([(0, 1), (1, 2), (0, 2)], "aab")
    with pytest.raises(InputError, match="too dense"):
        negatives.draw_negatives(full, full.edges, full.edges, negatives.uniform(full), rng)


def test_samplers_move_the_measures_as_known_on_polblogs(mirror):
    whole = builtin("polblogs", mirror)
    linked = np.flatnonzero(whole.degrees)
    letters = [str(code) for code in whole.attributes["party"].codes[linked]]
    graph = small_graph(np.searchsorted(linked, whole.edges), letters)
    rows = []
    for seed in range(5):
        view, held = split_graph(graph, "link", seed)
        for name in ("test", "degree", "matched"):
            pairs, truth = held.evaluated[name].pairs, held.evaluated[name].truth
            intra = np.equal(*graph.attributes["s"].codes[pairs].T)
            perfect_parity = truth[intra].mean() - truth[~intra].mean()
            by_degree = auc(truth, view.graph.degrees[pairs].prod(axis=1))
            rows.append([perfect_parity, by_degree, auc(truth, intra)])
    expected = [[0.50, 0.90, 0.71], [0.54, 0.54, 0.74], [0, 0.91, 0.50]]
    np.testing.assert_allclose(np.reshape(rows, (5, 3, 3)).mean(axis=0), expected, atol=0.02)


@pytest.mark.parametrize("chain", ["node2vec", "fairot+crosswalk", "fairdrop+fairwalk", "degree"])
def test_changing_the_held_out_edges_changes_nothing_that_was_trained(chain):
    graph = random_graph(100)
    view, held = split_graph(graph, "link")
    learnt, fits = positives(held.classifier), []
    for pick in (positives, non_edges):
        validation, test = pick(held.evaluated["validation"]), pick(held.evaluated["test"])
        edges = np.vstack([view.graph.edges, learnt, validation, test])
        whole = replace(graph, edges=edges, weights=np.ones(len(edges)))
        other = with_negatives(whole, view.graph, learnt, validation, test, 0, SAMPLERS, ["s"])
        fitted = fit_chain(chain, view, ("s",))[1]
        fits.append([fitted.embedding, vars(predict(fitted, other).scorer)])
    np.testing.assert_equal(*fits)


def test_labels_are_split_by_class_and_only_training_ones_are_shown():
    label = Label.from_classes("y", groups("p" * 40 + "q" * 12 + "r" + "?" * 7))
    graph = replace(random_graph(), label=label)
    view, held = split_graph(graph, "node")
    parts = [view.graph.label, held.evaluated["validation"], held.evaluated["test"]]
    assert [part.sizes.tolist() for part in parts] == [[20, 6, 1], [10, 3, 0], [10, 3, 0]]
    assert (sum(part.known.astype(int) for part in parts) == label.known).all()
    assert view.graph.n_edges == graph.n_edges
    assert (split_graph(graph, "node", seed=1)[0].graph.label.known != parts[0].known).any()


def test_an_attribute_that_is_the_label_is_kept_from_the_node_task():
    graph = random_graph()
    graph = replace(graph, label=Label.from_classes("s", graph.attributes["s"], "1"))
    assert list(split_graph(graph, "node")[0].graph.attributes) == ["t"]
    assert list(split_graph(graph, "link")[0].graph.attributes) == ["s", "t"]
