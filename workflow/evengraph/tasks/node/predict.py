"""Give every node a probability for each class."""

from dataclasses import dataclass

from evengraph.arrays import Floats
from evengraph.classifier import Logistic
from evengraph.methods.fitted import Fitted
from evengraph.tasks.node.hold_out import HeldOutLabels


@dataclass(frozen=True, eq=False)
class NodePredictions:
    probabilities: Floats


def predict(fitted: Fitted, held_out: HeldOutLabels) -> NodePredictions:
    if fitted.class_probabilities is not None:
        return NodePredictions(fitted.class_probabilities)
    vectors, label = fitted.vectors(), held_out.classifier
    model = Logistic().fit(vectors[label.known], label.codes[label.known])
    return NodePredictions(model.predict_proba(vectors))
