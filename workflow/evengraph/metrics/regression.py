"""Utility and group fairness of predicted quantities."""

import numpy as np
from scipy.stats import spearmanr

from evengraph.arrays import Floats
from evengraph.columns import Categorical
from evengraph.metrics.undefined import Undefined


def spread(truth: Floats) -> float:
    """The standard deviation, which is the unit of the gaps."""
    if np.ptp(truth) == 0:
        raise Undefined("all true outcomes are equal")
    return float(truth.std())


def root_mean_square(errors: Floats) -> float:
    return float(np.sqrt(np.square(errors).mean()))


def r_squared(truth: Floats, predicted: Floats) -> float:
    return 1 - (root_mean_square(predicted - truth) / spread(truth)) ** 2


def rank_correlation(truth: Floats, predicted: Floats) -> float:
    if np.ptp(truth) == 0 or np.ptp(predicted) == 0:
        raise Undefined("all true or all predicted outcomes are equal")
    return float(spearmanr(truth, predicted).statistic)


def parity_at_worst_threshold(values: Floats, groups: Categorical) -> float:
    """The largest Kolmogorov–Smirnov distance between two groups' values. 0 is fair."""
    present = np.flatnonzero(groups.sizes)
    if len(present) < 2:
        raise Undefined("fewer than two groups have a value")
    thresholds = np.unique(values[groups.known])
    lowest, highest = np.ones(len(thresholds)), np.zeros(len(thresholds))
    for code in present:
        own = np.sort(values[groups.codes == code])
        below = np.searchsorted(own, thresholds, side="right") / len(own)
        lowest, highest = np.minimum(lowest, below), np.maximum(highest, below)
    return float((highest - lowest).max())
