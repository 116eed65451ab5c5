"""Give every node a probability for each class."""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import pairwise_distances
from sklearn.semi_supervised import LabelPropagation

from evengraph.arrays import Floats
from evengraph.classifier import Logistic
from evengraph.columns import Label
from evengraph.methods.fitted import Fitted
from evengraph.tasks.node.hold_out import HeldOutLabels


@dataclass(frozen=True, eq=False)
class NodePredictions:
    probabilities: Floats


def predict(
    fitted: Fitted, held_out: HeldOutLabels, classifier: str = "logistic"
) -> NodePredictions:
    if fitted.class_probabilities is not None:
        return NodePredictions(fitted.class_probabilities)
    vectors, label = fitted.vectors(), held_out.classifier
    if classifier == "propagation":
        return NodePredictions(propagated(vectors, label))
    model = Logistic().fit(vectors[label.known], label.codes[label.known])
    return NodePredictions(model.predict_proba(vectors))


def propagated(vectors: Floats, label: Label) -> Floats:
    """Label propagation with the kernel exp(−γ‖z_u − z_v‖²), γ being the mean distance."""
    model = LabelPropagation(gamma=pairwise_distances(vectors).mean()).fit(vectors, label.codes)
    with np.errstate(invalid="ignore"):
        probabilities = model.predict_proba(vectors)
    # Where the kernel underflows, no label reaches a node.
    return np.where(np.isnan(probabilities), label.sizes / label.sizes.sum(), probabilities)
