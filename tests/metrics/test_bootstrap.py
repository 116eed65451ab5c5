import numpy as np
import pytest
from scipy import stats

from evengraph.columns import Categorical
from evengraph.metrics.bootstrap import (
    Bootstrap,
    gap_interval,
    percentile_interval,
    smallest_ratio_interval,
)
from evengraph.metrics.rates import Rates


@pytest.mark.parametrize("n", [300, 100_000])
def test_a_mean_gets_the_t_interval(n):
    rng = np.random.default_rng(0)
    values = rng.normal(size=n)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    found = percentile_interval(Bootstrap(1_000, rng).of_means(values))
    assert found == pytest.approx(expected, abs=0.25 / np.sqrt(n))


@pytest.mark.parametrize("chances", [[0.5, 0.5], [0.4, 0.7], [0.5] * 8, [0.4, 0.5, 0.7]])
def test_intervals_hold_the_true_gap_and_ratio_even_at_parity(chances):
    rng, chances = np.random.default_rng(0), np.array(chances)
    groups = Categorical.of(np.repeat(np.arange(len(chances)), 100).astype(str))
    covered = []
    for _ in range(400):
        rates = Rates.of(rng.random(len(groups.codes)) < chances[groups.codes], groups)
        compared = [(rates.values, Bootstrap(500, rng).of_decisions(rates))]
        gap, ratio = gap_interval(compared), smallest_ratio_interval(compared)
        truth = np.ptp(chances), chances.min() / chances.max()
        covered.append(
            [low <= x <= high for (low, high), x in zip((gap, ratio), truth, strict=True)]
        )
    coverage = np.mean(covered, axis=0)
    assert (coverage > 0.92).all()
    assert (coverage < 0.995).all()


def test_one_row_gives_no_interval_and_a_tiny_group_no_certainty():
    bootstrap = Bootstrap(200, np.random.default_rng(0))
    assert np.isnan(percentile_interval(bootstrap.of_means(np.ones(1)))).all()
    rates = Rates(("a", "b"), np.array([0.0, 1.0]), np.array([3, 3]))
    assert gap_interval([(rates.values, bootstrap.of_decisions(rates))])[0] < 0.8
