"""Fit a chain's steps in this process, as the workflow does job by job."""

from collections.abc import Sequence

from evengraph.discovery import blaming
from evengraph.methods import apply
from evengraph.methods.fitted import Fitted
from evengraph.methods.view import View
from evengraph.study.chains import EMBEDDERS, Step


def fit_steps(
    steps: Sequence[Step], view: View, protect: tuple[str, ...], seed: int = 0
) -> tuple[View, Fitted]:
    """Return the repaired view and the fit."""
    takes_weights = all(s.method.supports.weights for s in steps if s.method.kind in EMBEDDERS)
    repaired, fitted = view if takes_weights else view.unweighted(), Fitted()
    for method, params in ((step.method, step.params) for step in steps):
        with blaming(method.fit):
            if method.kind == "repair":
                repaired = apply.repair(method, params, repaired, protect, seed)
            elif method.kind == "post-embedding":
                fitted = apply.adjust_embedding(method, params, view, protect, seed, fitted)
            elif method.kind != "post-scores":
                fitted = apply.embed(method, params, repaired, protect, seed)
    return repaired, fitted
