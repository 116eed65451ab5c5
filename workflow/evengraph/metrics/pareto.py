"""Fronts of points with two costs, of which lower is better."""

import numpy as np

from evengraph.arrays import Bools, Floats


def on_front(costs: Floats) -> Bools:
    """Which rows no other row beats in one cost without losing in the other."""
    distinct, position = np.unique(costs, axis=0, return_inverse=True)
    best_before = np.minimum.accumulate(np.append(np.inf, distinct[:, 1]))[:-1]
    return (distinct[:, 1] < best_before)[position]


def dominated_area(costs: Floats) -> float:
    """The share of the unit square that is no better than some row in both costs."""
    first, second = np.unique(costs.clip(0, 1), axis=0).T
    return float(np.diff(first, append=1) @ (1 - np.minimum.accumulate(second)))
