"""The graph autoencoder under GAE, VGAE and FairAdj."""

import numpy as np
import torch
from torch import Tensor, nn

from evengraph.graph import Graph
from evengraph.methods.fitted import Fitted, dot_scorer
from evengraph.methods.parts.gnn_training import epoch_graphs
from evengraph.methods.parts.inputs import Inputs
from evengraph.methods.parts.pairs import PairSampler
from evengraph.methods.parts.params import AutoencoderParams
from evengraph.methods.parts.products import SparseMatrix, pair_dots
from evengraph.methods.parts.propagation import Propagation
from evengraph.methods.parts.training import adam, array, descend, glorot, link_loss, session
from evengraph.methods.view import View
from evengraph.randomness import stream

REDRAW_EVERY = 10


def divergence(means: Tensor, log_deviations: Tensor) -> Tensor:
    """KL from the standard normal, over n²: the reconstruction is a mean over n² pairs too."""
    terms = means.square() + (2 * log_deviations).exp() - 1 - 2 * log_deviations
    return terms.sum() / (2 * len(means) ** 2)


class Autoencoder(nn.Module):
    def __init__(self, view: View, params: AutoencoderParams, seed: int, variational: bool) -> None:
        super().__init__()
        self.inputs = Inputs.of(view, features=params.features, scaling=params.scaling)
        self.variational = variational
        self.first = glorot(self.inputs.width, params.hidden)
        heads: list[Tensor] = [glorot(params.hidden, params.dim) for _ in range(1 + variational)]
        self.second = nn.Parameter(torch.cat(heads, dim=1).detach())
        self._sampler = PairSampler(view.graph, stream(seed, "negatives"))
        self._optimiser = adam(self.parameters(), params.lr)

    def encode(self, matrix: SparseMatrix, values: Tensor) -> tuple[Tensor, ...]:
        """Return the means and, if variational, the log standard deviations."""
        hidden = matrix.times(self.inputs.times(self.first), values).relu()
        return matrix.times(hidden @ self.second, values).chunk(1 + self.variational, dim=1)

    def sample(self, encoded: tuple[Tensor, ...]) -> Tensor:
        means = encoded[0]
        return means + encoded[1].exp() * torch.randn_like(means) if self.variational else means

    def step(self, graph: Graph, matrix: SparseMatrix, values: Tensor) -> None:
        """Reconstruct A + I, against as many fresh non-edges."""
        encoded = self.encode(matrix, values)
        vectors, loops = self.sample(encoded), np.repeat(np.arange(graph.n_nodes), 2).reshape(-1, 2)
        on_edges = pair_dots(vectors, graph.edges)
        linked = torch.cat([on_edges] * (1 if graph.directed else 2) + [pair_dots(vectors, loops)])
        loss = link_loss(linked, pair_dots(vectors, self._sampler.non_edges(len(linked))))
        descend(loss + divergence(*encoded) if self.variational else loss, self._optimiser)

    def fitted(self, matrix: SparseMatrix, values: Tensor) -> Fitted:
        means = array(self.encode(matrix, values)[0])
        return Fitted(means, dot_scorer(means))


def train_autoencoder(
    view: View, params: AutoencoderParams, seed: int, variational: bool
) -> Fitted:
    with session(params, seed):
        model, whole = Autoencoder(view, params, seed, variational), Propagation.of(view.graph)
        for graph, propagation in epoch_graphs(view, params.epochs, REDRAW_EVERY, seed, whole):
            model.step(graph, propagation.looped, propagation.symmetric)
        return model.fitted(whole.looped, whole.symmetric)
