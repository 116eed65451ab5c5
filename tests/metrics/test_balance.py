import numpy as np
import pytest

from evengraph.metrics.balance import Balance
from evengraph.metrics.undefined import Undefined
from samples import groups, random_graph, run_cell


def test_worked_example():
    # The clusters hold (3, 1) and (3, 2) of the groups' (6, 3). Cluster 1 has no known node.
    balance = Balance.of(np.array([0, 0, 0, 0, 1, 2, 2, 2, 2, 2, 2]), groups("aaab?aaabb?"))
    assert balance.mean() == pytest.approx((1 / 3 + 2 / 3) / 2)
    assert balance.worst() == pytest.approx(1 / 3)
    assert balance.proportional() == pytest.approx((4 * 2 / 3 + 5 * 3 / 4) / 9)


def test_clusters_that_mirror_the_population_are_proportional_and_pure_ones_are_not():
    mirrored = Balance.of(np.repeat([0, 1], [4, 8]), groups("aabc" * 3))
    assert (mirrored.proportional(), mirrored.worst()) == pytest.approx((1, 0.5))
    assert Balance.of(np.array([0, 0, 1, 1]), groups("aabb")).proportional() == 0


def test_one_group_has_no_balance():
    with pytest.raises(Undefined):
        Balance.of(np.array([0, 1, 1]), groups("aa?")).mean()


def test_clusters_along_an_attribute_are_less_balanced_than_by_chance():
    values, _ = run_cell(random_graph(200, n_groups=4), "spectral", "cluster", 0, 5, dim=4)
    assert values["s", "balance_proportional"] < 0.1
    assert values["s", "balance_proportional_shuffled"] > 0.4
    assert values["t", "balance_proportional"] > 0.6
