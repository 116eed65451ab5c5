"""How good predictions are. No result depends on the order of tied scores."""

import numpy as np
from sklearn.metrics import average_precision_score, f1_score

from evengraph.arrays import Bools, Floats, Ints
from evengraph.metrics.undefined import Undefined


def auc(truth: Bools, scores: Floats) -> float:
    """The chance that a positive outscores a negative, with ties counting half."""
    higher, tied = _negatives_ahead(truth, scores)
    return float(1 - (higher + tied / 2).mean() / (~truth).sum())


def average_precision(truth: Bools, scores: Floats) -> float:
    _require_both_classes(truth)
    return float(average_precision_score(truth, scores))


def hits_at(k: int, truth: Bools, scores: Floats) -> float:
    """The share of positives that fewer than k of all the negatives beat or tie."""
    if (~truth).sum() < k:
        raise Undefined(f"fewer than {k} negatives")
    higher, tied = _negatives_ahead(truth, scores)
    return float((higher + tied < k).mean())


def mean_reciprocal_rank(truth: Bools, scores: Floats) -> float:
    """Each positive is ranked among all the negatives, in the middle of those it ties."""
    higher, tied = _negatives_ahead(truth, scores)
    return float((1 / (1 + higher + tied / 2)).mean())


def accuracy(truth: Ints | Bools, predicted: Ints | Bools) -> float:
    return float((truth == predicted).mean())


def f1(truth: Bools, predicted: Bools) -> float:
    if not (truth | predicted).any():
        raise Undefined("the positive class neither occurs nor is predicted")
    return float(f1_score(truth, predicted))


def macro_f1(truth: Ints, predicted: Ints) -> float:
    """F1 averaged equally over the classes that occur or are predicted."""
    return float(f1_score(truth, predicted, average="macro"))


def macro_auc(truth: Ints, probabilities: Floats) -> float:
    """AUC of one class against the rest, averaged equally over the classes that occur."""
    return float(np.mean([auc(truth == c, probabilities[:, c]) for c in np.unique(truth)]))


def _negatives_ahead(truth: Bools, scores: Floats) -> tuple[Ints, Ints]:
    """For each positive, count the negatives that score higher and those that tie."""
    _require_both_classes(truth)
    negatives = np.sort(scores[~truth])
    below = np.searchsorted(negatives, scores[truth], side="left")
    not_above = np.searchsorted(negatives, scores[truth], side="right")
    return len(negatives) - not_above, not_above - below


def _require_both_classes(truth: Bools) -> None:
    if truth.all() or not truth.any():
        raise Undefined("only one class occurs")
