import numpy as np
import pytest
from scipy.special import expit

from evengraph.classifier import Logistic


def sample(n, dim, strength):
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(n, dim))
    return inputs, rng.random(n) < expit(strength * inputs[:, 0] + 0.5 * bool(strength))


def test_with_much_data_it_recovers_the_true_logit_at_any_scale():
    inputs, targets = sample(20_000, 2, strength=3)
    weights, offset = Logistic().fit(inputs * [1000, 0.001] + 7, targets).linear_form()
    assert weights * [1000, 0.001] == pytest.approx([3, 0], abs=0.1)
    assert offset + 7 * weights.sum() == pytest.approx(0.5, abs=0.1)


def test_on_noise_it_stays_unsure():
    inputs, targets = sample(100, 128, strength=0)
    assert np.ptp(Logistic().fit(inputs, targets).predict_proba(inputs)[:, 1]) < 0.3


def test_a_class_of_one_is_still_a_class():
    inputs, _ = sample(9, 2, strength=0)
    model = Logistic().fit(inputs, np.array([0, 0, 0, 0, 1, 2, 2, 2, 2]))
    assert model.predict_proba(inputs).shape == (9, 3)


def test_a_column_that_barely_varied_in_training_does_not_decide_alone():
    inputs, targets = sample(400, 2, strength=3)
    model = Logistic().fit(inputs * [1, 1e-6], targets)
    chances = model.predict_proba(np.array([[2, 1], [2, -1], [-2, 1], [-2, -1]]))[:, 1]
    assert list(chances > 0.5) == [True, True, False, False]
