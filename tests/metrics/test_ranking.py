import numpy as np
import pytest

from evengraph.metrics.ranking import ndkl, top_k_shares
from evengraph.metrics.ties import hashed_order
from evengraph.metrics.undefined import Undefined


def test_ndkl_worked_examples():
    target = np.array([0.5, 0.3, 0.2])
    assert ndkl(np.array([0, 1, 0, 2]), target) == pytest.approx(0.379506, abs=1e-6)
    assert ndkl(np.array([0, 1, 2, 0]), target) == pytest.approx(0.348926, abs=1e-6)
    with pytest.raises(Undefined):
        ndkl(np.array([0, 1]), np.array([1.0, 0.0]))


def test_ties_share_the_places_left_and_non_candidates_get_none():
    scores = np.array([[3, 1, 1, 1], [2, -np.inf, -np.inf, -np.inf], [4, 3, 2, 1]])
    expected = [[1, 1 / 3, 1 / 3, 1 / 3], [1, 0, 0, 0], [1, 1, 0, 0]]
    np.testing.assert_allclose(top_k_shares(scores, 2), expected)
    assert top_k_shares(scores, 9).sum(axis=1).tolist() == [4, 1, 4]


def test_hashed_order_follows_ids_and_seed_but_not_rows():
    items = np.array([(str(i), str(i + 1)) for i in range(20)])

    def ordered(rows, seed):
        return rows[hashed_order(rows.tolist(), seed)].tolist()

    assert ordered(items, 0) == ordered(items[::-1], 0) != ordered(items, 1)
