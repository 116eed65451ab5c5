"""Score the held-out pairs, and set the threshold on the validation part."""

from dataclasses import dataclass

import numpy as np

from evengraph.arrays import Floats
from evengraph.classifier import Logistic
from evengraph.errors import FitError
from evengraph.methods.fitted import Bilinear, Fitted, Scorer
from evengraph.tasks.link.hold_out import Examples, HeldOutLinks


@dataclass(frozen=True, eq=False)
class LinkPredictions:
    scorer: Scorer | None
    scores: dict[str, Floats]
    threshold: float


def predict(fitted: Fitted, held_out: HeldOutLinks) -> LinkPredictions:
    scorer = fitted.scorer or hadamard_scorer(fitted.vectors(), held_out.classifier)
    scores = {name: scorer.score(examples.pairs) for name, examples in held_out.evaluated.items()}
    if not all(np.isfinite(values).all() for values in scores.values()):
        raise FitError("The method gave link scores that are not finite.")
    true_edges = int(held_out.evaluated["validation"].truth.sum())
    return LinkPredictions(scorer, scores, threshold_accepting(true_edges, scores["validation"]))


def hadamard_scorer(vectors: Floats, examples: Examples) -> Bilinear:
    """Logistic regression on z_u ⊙ z_v, rewritten as a dot product so that all pairs are cheap."""
    first, second = examples.pairs.T
    weights, offset = Logistic().fit(vectors[first] * vectors[second], examples.truth).linear_form()
    return Bilinear(left=vectors * weights, right=vectors, offset=offset, logits=True)


def threshold_accepting(count: int, scores: Floats) -> float:
    """The score that `count` pairs reach, or as nearly that many as ties allow."""
    values, sizes = np.unique(scores, return_counts=True)
    accepted = np.cumsum(sizes[::-1])[::-1]
    return float(values[np.argmin(np.abs(accepted - count))])
