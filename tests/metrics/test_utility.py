import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from evengraph.metrics import utility
from evengraph.metrics.intervals import half_width
from evengraph.metrics.undefined import Undefined

TRUTH = np.array([True] * 3 + [False] * 4)
SCORES = np.array([0.9, 0.6, 0.4, 0.7, 0.4, 0.2, 0.1])


def test_worked_example():
    assert utility.auc(TRUTH, SCORES) == pytest.approx(19 / 24)
    assert utility.average_precision(TRUTH, SCORES) == pytest.approx(34 / 45)
    assert [utility.hits_at(k, TRUTH, SCORES) for k in (1, 2, 3)] == pytest.approx(
        [1 / 3, 2 / 3, 1]
    )
    assert utility.mean_reciprocal_rank(TRUTH, SCORES) == pytest.approx(19 / 30)


def test_equal_scores_do_not_favour_the_positives_that_come_first():
    equal = np.ones(7)
    assert utility.auc(TRUTH, equal) == 0.5
    assert utility.average_precision(TRUTH, equal) == pytest.approx(3 / 7)
    assert utility.hits_at(3, TRUTH, equal) == 0
    assert utility.mean_reciprocal_rank(TRUTH, equal) == pytest.approx(1 / 3)


def test_undefined_cases():
    with pytest.raises(Undefined, match="fewer than 5 negatives"):
        utility.hits_at(5, TRUTH, SCORES)
    with pytest.raises(Undefined, match="one class"):
        utility.auc(np.ones(7, dtype=bool), SCORES)
    with pytest.raises(Undefined):
        utility.f1(np.zeros(3, dtype=bool), np.zeros(3, dtype=bool))


@given(st.lists(st.integers(0, 4), min_size=7, max_size=7))
def test_auc_equals_scikit_learn_under_ties(scores):
    assert utility.auc(TRUTH, np.array(scores)) == pytest.approx(roc_auc_score(TRUTH, scores))


def test_macro_auc_equals_scikit_learn():
    truth, probabilities = np.arange(30) % 3, np.random.default_rng(0).dirichlet([1, 1, 1], 30)
    expected = roc_auc_score(truth, probabilities, multi_class="ovr")
    assert utility.macro_auc(truth, probabilities) == pytest.approx(expected)


def test_intervals_plain_and_paired():
    first, second = np.array([0.80, 0.70, 0.90]), np.array([0.78, 0.67, 0.89])
    assert half_width(first) == pytest.approx(0.248414, abs=1e-6)
    assert half_width(first - second) == pytest.approx(0.024841, abs=1e-6)
    with pytest.raises(Undefined):
        half_width(first[:1])
