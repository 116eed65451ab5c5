"""The one logistic regression: it scores links, classifies nodes and attacks embeddings."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from evengraph.arrays import Bools, Floats, Ints
from evengraph.randomness import stratified_folds, stream

PENALTIES = (1000.0, 100.0, 10.0, 1.0, 0.1)
"""L2 penalties to try, strongest first. scikit-learn's C is their inverse."""
FOLDS = 3
REACH = 3
"""New inputs are cut at this multiple of the training inputs' furthest from their mean.

A column that barely varied in training would otherwise decide alone wherever it does vary.
"""


class Logistic:
    """Standardises its inputs, and picks its penalty by cross-validation within its training data.

    One fixed penalty overfits small graphs, and a classifier that has learnt noise looks fair.
    """

    def __init__(self, penalties: Sequence[float] = PENALTIES) -> None:
        self.penalties = penalties

    def fit(self, inputs: Floats, targets: Ints | Bools) -> Self:
        self._scaler = StandardScaler().fit(inputs)
        inputs = self._scaler.transform(inputs)
        self._reach = REACH * np.abs(inputs).max(axis=0)
        self._model = _regression(self._best_penalty(inputs, targets)).fit(inputs, targets)
        self.classes_ = self._model.classes_
        return self

    def predict_proba(self, inputs: Floats) -> Floats:
        inputs = self._scaler.transform(inputs).clip(-self._reach, self._reach)
        # Rounding lets equal inputs tie, whichever rows of the matrix product they fell in.
        return self._model.predict_proba(inputs).round(14)

    def linear_form(self) -> tuple[Floats, float]:
        """With two classes, the weights and offset that give the logit from the raw inputs."""
        weights = self._model.coef_[0] / self._scaler.scale_
        return weights, float(self._model.intercept_[0] - weights @ self._scaler.mean_)

    def _best_penalty(self, inputs: Floats, targets: Ints | Bools) -> float:
        """Weaken the penalty for as long as the held-out log loss falls."""
        _, codes, sizes = np.unique(targets, return_inverse=True, return_counts=True)
        # A class of one can't be both learnt and tested.
        usable = sizes[codes] > 1
        if len(self.penalties) == 1 or (sizes > 1).sum() < 2:
            return self.penalties[len(self.penalties) // 2]
        # Single precision is enough to compare penalties, and nearly twice as fast.
        inputs = inputs.astype(np.float32)[usable]
        codes = np.unique(codes[usable], return_inverse=True)[1]
        folds = stratified_folds(codes, FOLDS, stream(0, "penalty folds"))
        best, lowest = self.penalties[0], np.inf
        for penalty in self.penalties:
            loss = sum(_held_out_loss(penalty, inputs, codes, folds == f) for f in range(FOLDS))
            if loss >= lowest:
                break
            best, lowest = penalty, loss
        return best


def _regression(penalty: float) -> LogisticRegression:
    return LogisticRegression(C=1 / penalty, max_iter=1000)


def _held_out_loss(penalty: float, inputs: Floats, codes: Ints, test: Bools) -> float:
    model = _regression(penalty).fit(inputs[~test], codes[~test])
    # In single precision, 1 − p is 0 from a logit of 17 on.
    probabilities = model.predict_proba(inputs[test].astype(float))
    return float(-np.log(probabilities[np.arange(test.sum()), codes[test]].clip(1e-15)).sum())
