import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evengraph.metrics.pareto import dominated_area, on_front

tenths = st.lists(st.tuples(st.integers(0, 10), st.integers(0, 10)), min_size=1, max_size=12)


@given(tenths)
def test_front_and_area_match_brute_force(points):
    def beaten(p):
        return any(q != p and q[0] <= p[0] and q[1] <= p[1] for q in points)

    costs = np.array(points) / 10
    assert list(on_front(costs)) == [not beaten(point) for point in points]
    covered = sum(any(a <= x and b <= y for a, b in points) for x in range(10) for y in range(10))
    assert dominated_area(costs) == pytest.approx(covered / 100)
