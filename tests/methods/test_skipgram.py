import networkx as nx
import numpy as np
import pytest
from scipy.special import expit

from evengraph.methods.parts import skipgram, skipgram_gensim, skipgram_kernel
from evengraph.methods.parts.params import WalkParams
from evengraph.methods.parts.walk_embedding import Rounds, embed_walks
from evengraph.methods.view import View
from samples import random_graph, small_graph


def both_trainers(graph, **params):
    for trainer in ("numba", "gensim"):
        settings = WalkParams(dim=16, trainer=trainer, **params)
        yield embed_walks(View(graph, "link"), settings, 0).embedding


def test_gensim_draws_each_node_as_a_negative_by_its_own_count():
    model = skipgram_gensim.untrained(np.array([1, 16, 0, 81]), WalkParams(), 0)
    shares = 36 * np.diff(model.cum_table, prepend=0) / model.cum_table[-1]
    by_node = dict(zip(map(int, model.wv.index_to_key), shares, strict=True))
    assert by_node == pytest.approx({0: 1, 1: 8, 3: 27})


def test_frequent_nodes_are_kept_as_often_as_by_gensim():
    counts = np.array([5, 100, 3_000, 20_000])
    vectors = skipgram_gensim.untrained(counts, WalkParams(), 0).wv
    expected = [vectors.get_vecattr(str(node), "sample_int") / 2**32 for node in range(4)]
    assert skipgram.chance_to_keep(counts) == pytest.approx(expected)


def test_the_noise_table_is_unbiased_also_for_shares_below_one_slot():
    shares, rng = np.array([0.01, 0, 0.24, 0.75]), np.random.default_rng(0)
    slots = np.concatenate([skipgram.noise_table(shares, 10, rng) for _ in range(2_000)])
    assert np.bincount(slots) / len(slots) == pytest.approx(shares, abs=0.003)


@pytest.mark.parametrize("truth", [0, 1])
def test_the_error_is_the_logistic_one(truth):
    logits = np.linspace(-5.9, 5.9, 119, dtype=np.float32)
    errors = [skipgram_kernel.error(np.float32(truth), logit) for logit in logits]
    assert errors == pytest.approx(truth - expit(logits), abs=2e-5)


@pytest.mark.parametrize(("turns", "lanes"), [(1, 16), (3, 5)])
def test_small_steps_follow_the_gradient_of_the_dense_objective(turns, lanes):
    rng, noise, rate = np.random.default_rng(0), np.array([4, 1, 1, 2, 3, 5]) / 16, 2e-6
    start = rng.normal(0, 0.3, (2, 6, 7)).astype(np.float32)
    walks = rng.integers(6, size=(800, 12), dtype=np.uint32)
    lengths, radii = rng.integers(13, size=800), rng.integers(1, 9, walks.shape, dtype=np.int16)
    pairs = np.zeros((6, 6))
    for path, length, radius in zip(walks, lengths, radii, strict=True):
        for i, j in np.ndindex(length, length):
            pairs[path[i], path[j]] += 0 < abs(i - j) <= radius[i]
    chances = expit(start[0] @ start[1].T)
    errors = pairs * (1 - chances) - 2 * np.outer(pairs.sum(axis=1), noise) * chances
    gradient = np.stack([errors @ start[1], errors.T @ start[0]])
    end, rates = start.copy(), np.full(800, rate, np.float32)
    table = skipgram.noise_table(noise, 1600, rng)
    skipgram_kernel.train(*end, walks, lengths, radii, rates, table, 2, turns, lanes)
    assert np.linalg.norm((end - start) / rate - gradient) < 0.02 * np.linalg.norm(gradient)


def test_the_vectors_agree_with_gensims_nearly_as_well_as_its_own_from_another_seed():
    params = WalkParams(dim=16, walk_length=40)
    rounds = Rounds(View(random_graph(300), "link"), params, 0)

    def products(trainer, seed):
        vectors = trainer.train_skipgram(rounds, rounds.visits(), params, seed)[:-1]
        return (vectors @ vectors.T)[np.triu_indices(299, 1)]

    fits = products(skipgram_gensim, 0), products(skipgram_gensim, 1), products(skipgram, 1)
    _, its_own, ours = np.corrcoef(fits)[0]
    assert ours > its_own - 0.05


@pytest.mark.parametrize(
    ("shape", "params"),
    [
        (nx.path_graph(2), {"walks_per_node": 200}),
        (nx.star_graph(100), {}),
        (nx.karate_club_graph(), {"walks_per_node": 100}),
        (nx.karate_club_graph(), {"negatives": 64}),
        (nx.karate_club_graph(), {"window": 100}),
    ],
)
def test_batches_are_stable_where_few_nodes_take_many_updates(shape, params):
    graph = small_graph(list(shape.edges), "a" * len(shape))
    ours, theirs = map(np.linalg.norm, both_trainers(graph, **params))
    assert ours == pytest.approx(theirs, rel=0.25)


def test_every_pass_walks_the_same_walks_on_the_same_masks():
    graph = random_graph()
    view = View(graph, "link", survival=np.full(graph.n_edges, 0.5))
    rounds = Rounds(view, WalkParams(walks_per_node=3), 0)
    np.testing.assert_array_equal(np.vstack(list(rounds)), np.vstack(list(rounds)))
