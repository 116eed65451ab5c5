"""A constant predictor has no gaps, which must not pass for fairness."""

import numpy as np

from evengraph.arrays import Bools, Ints

ONE_CLASS = "predicts one class only"


def one_class_note(predicted: Bools | Ints) -> str:
    return ONE_CLASS if len(np.unique(predicted)) == 1 else ""
