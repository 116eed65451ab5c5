import numpy as np
from scipy.special import stdtrit

from evengraph.arrays import Floats, Ints
from evengraph.metrics.undefined import Undefined


def half_width(values: Floats) -> float:
    """Half the 95% t interval of the mean. To compare two methods, pass per-seed differences."""
    if len(values) < 2:
        raise Undefined("an interval needs two seeds")
    return float(half_widths(np.array(np.std(values, ddof=1)), np.array(len(values))))


def half_widths(deviations: Floats, counts: Ints) -> Floats:
    """The same for many samples at once, with NaN for those of fewer than two values."""
    return np.asarray(stdtrit(counts - 1, 0.975) * deviations / np.sqrt(np.maximum(counts, 1)))
