"""Let a post-processing change the scores of each set of held-out pairs."""

from dataclasses import replace
from typing import Any

from evengraph.methods.apply import adjust_scores
from evengraph.methods.declaration import Method
from evengraph.methods.view import Scored, View
from evengraph.settings import Settings
from evengraph.tasks.link.hold_out import HeldOutLinks
from evengraph.tasks.link.predict import LinkPredictions


def adjust_predictions(
    method: Method[Any],
    params: Settings,
    view: View,
    protect: tuple[str, ...],
    seed: int,
    held_out: HeldOutLinks,
    predictions: LinkPredictions,
) -> LinkPredictions:
    """The threshold stays. The scorer goes, since the new scores exist for these pairs only."""
    scores = {}
    for name, examples in held_out.evaluated.items():
        scored = Scored(view, examples.pairs, predictions.scores[name], predictions.threshold)
        scores[name] = adjust_scores(method, params, scored, protect, seed)
    return replace(predictions, scorer=None, scores=scores)
