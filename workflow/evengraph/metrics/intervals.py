import numpy as np
from scipy.special import stdtrit

from evengraph.arrays import Floats
from evengraph.metrics.undefined import Undefined


def half_width(values: Floats) -> float:
    """Half the 95% t interval of the mean. To compare two methods, pass per-seed differences."""
    if len(values) < 2:
        raise Undefined("an interval needs two seeds")
    return float(stdtrit(len(values) - 1, 0.975) * np.std(values, ddof=1) / np.sqrt(len(values)))
