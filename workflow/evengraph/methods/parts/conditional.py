"""Fit a conditional network embedding against a prior."""

from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.edge_models import Conditional, train_edge_model
from evengraph.methods.parts.maxent_prior import Prior
from evengraph.methods.parts.params import CneParams
from evengraph.methods.parts.training import session
from evengraph.methods.view import View


def train_conditional(view: View, params: CneParams, seed: int, prior: Prior | None) -> Fitted:
    with session(params, seed):
        model = Conditional(view.graph, params.dim, params.spread, prior)
        return train_edge_model(
            model, view.graph, seed, epochs=params.epochs, lr=params.lr, partners=params.partners
        )
