from evengraph.arrays import Floats
from evengraph.errors import FitError
from evengraph.methods.fitted import Fitted


def predict(fitted: Fitted, reference: Floats) -> Floats:
    if fitted.vectors().shape[1] != 1:
        raise FitError("In the rank task a method must give one column: each node's score.")
    return fitted.vectors()[:, 0]
