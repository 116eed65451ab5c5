"""Predict every node's outcome, by ridge regression unless the method has its own predictions."""

import numpy as np
from sklearn.linear_model import RidgeCV
from sklearn.preprocessing import StandardScaler

from evengraph.arrays import Floats
from evengraph.methods.fitted import Fitted
from evengraph.tasks.regression.hold_out import HeldOutOutcomes

PENALTIES = np.logspace(-1, 6, 15)
"""Chosen among by leave-one-out error within the training nodes."""


def predict(fitted: Fitted, held_out: HeldOutOutcomes) -> Floats:
    if fitted.node_values is not None:
        return fitted.node_values
    # Scaled by the training nodes alone, a column that barely varies among them would explode.
    vectors, training = StandardScaler().fit_transform(fitted.vectors()), held_out.training
    model = RidgeCV(PENALTIES).fit(vectors[training.known], training.values[training.known])
    # Equal vectors must tie, whichever rows of the matrix product they fall in.
    distinct, copies = np.unique(vectors, axis=0, return_inverse=True)
    return np.asarray(model.predict(distinct)[copies.ravel()])
