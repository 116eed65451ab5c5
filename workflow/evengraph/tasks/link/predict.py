"""Score the held-out pairs, and set the threshold."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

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
    logits: bool
    """Whether the scores are the logits of probabilities. A post-processing keeps their scale."""


def predict(
    fitted: Fitted, held_out: HeldOutLinks, scoring: str = "own", probability: float | None = None
) -> LinkPredictions:
    """`probability` is a fixed threshold, in place of the one that validation gives."""
    if scoring == "own" and fitted.scorer:
        scorer = fitted.scorer
    else:
        learn = squared_difference_scorer if scoring == "squared-difference" else hadamard_scorer
        scorer = learn(fitted.vectors(), held_out.classifier)
    scores = {name: scorer.score(examples.pairs) for name, examples in held_out.evaluated.items()}
    if not all(np.isfinite(values).all() for values in scores.values()):
        raise FitError("The method gave link scores that are not finite.")
    if probability is not None:
        if not scorer.logits:
            raise FitError(
                "The method's scores are not probabilities: use `threshold: validation`."
            )
        return LinkPredictions(scorer, scores, float(logit(probability)), logits=True)
    true_edges = int(held_out.evaluated["validation"].truth.sum())
    threshold = threshold_accepting(true_edges, scores["validation"])
    return LinkPredictions(scorer, scores, threshold, scorer.logits)


def hadamard_scorer(vectors: Floats, examples: Examples) -> Bilinear:
    """Logistic regression on z_u ⊙ z_v, rewritten as a dot product so that all pairs are cheap."""
    first, second = examples.pairs.T
    weights, offset = Logistic().fit(vectors[first] * vectors[second], examples.truth).linear_form()
    return Bilinear(left=vectors * weights, right=vectors, offset=offset, logits=True)


def squared_difference_scorer(vectors: Floats, examples: Examples) -> Bilinear:
    """The same on (z_u − z_v)², coordinate by coordinate."""
    first, second = examples.pairs.T
    inputs = np.square(vectors[first] - vectors[second])
    weights, offset = Logistic().fit(inputs, examples.truth).linear_form()
    own, ones = np.square(vectors) @ weights, np.ones(len(vectors))
    left = np.column_stack([-2 * vectors * weights, own, ones])
    right = np.column_stack([vectors, ones, own])
    return Bilinear(left=left, right=right, offset=offset, logits=True)


def threshold_accepting(count: int, scores: Floats) -> float:
    """The score that `count` pairs reach, or as nearly that many as ties allow."""
    values, sizes = np.unique(scores, return_counts=True)
    accepted = np.cumsum(sizes[::-1])[::-1]
    return float(values[np.argmin(np.abs(accepted - count))])
