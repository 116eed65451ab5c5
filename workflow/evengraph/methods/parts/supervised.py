"""What the networks that learn from labels or outcomes share."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor, nn

from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.inputs import Inputs
from evengraph.methods.parts.training import array, floats, indices
from evengraph.methods.view import View
from evengraph.randomness import stratified_order, stream

NOISE_DRAWS = 5
ONE_IN = 5


class Labels:
    """The training labels, of which a fifth choose the epoch unless validation labels do."""

    def __init__(self, view: View, seed: int, balanced: bool) -> None:
        label = view.label
        nodes = np.flatnonzero(label.known)
        nodes = nodes[stratified_order(label.codes[nodes], stream(seed, "epoch labels"))]
        place = np.arange(len(nodes)) - np.searchsorted(label.codes[nodes], label.codes[nodes])
        # The second of every five, so that a class of one is still learnt.
        aside = place % ONE_IN == 1
        self._weights = floats(1 / label.sizes) if balanced else None
        self.classes = len(label.names)
        self.fitted = indices(nodes[~aside])
        self.aside = indices(nodes[aside]) if aside.any() else self.fitted
        if validation := view.validation:
            label = replace(label, codes=np.where(validation.known, validation.codes, label.codes))
            self.fitted, self.aside = indices(nodes), indices(np.flatnonzero(validation.known))
        self.label, self.codes = label, indices(label.codes)

    def loss(self, logits: Tensor, nodes: Tensor | None = None) -> Tensor:
        nodes = self.fitted if nodes is None else nodes
        return nn.functional.cross_entropy(
            logits.index_select(0, nodes), self.codes[nodes], self._weights
        )


class Outcomes:
    """The training outcomes, standardised, of which a fifth is set aside to choose the epoch."""

    def __init__(self, view: View, seed: int) -> None:
        values = view.outcome.values
        nodes = stream(seed, "epoch labels").permutation(np.flatnonzero(view.outcome.known))
        aside = np.arange(len(nodes)) % ONE_IN == 1
        self._mean, self._spread = values[nodes].mean(), values[nodes].std() or 1.0
        self._standardised = floats((values - self._mean) / self._spread)
        self.fitted, self.aside = indices(nodes[~aside]), indices(nodes[aside])

    def loss(self, outputs: Tensor, nodes: Tensor | None = None) -> Tensor:
        nodes = self.fitted if nodes is None else nodes
        chosen = outputs.index_select(0, nodes)[:, 0]
        return nn.functional.mse_loss(chosen, self._standardised[nodes])

    def predicted(self, vectors: Tensor, head: nn.Module) -> Fitted:
        standardised = array(head(vectors).double())[:, 0]
        return Fitted(array(vectors), node_values=self._mean + self._spread * standardised)


def classified(encode: Callable[[Inputs], Tensor], head: nn.Module, inputs: Inputs) -> Fitted:
    """Predict from the inputs as they are, with the attribute flipped, and with noise."""

    def classes(changed: Inputs) -> Tensor:
        return head(encode(changed)).argmax(dim=1)

    vectors, flipped, noisy = encode(inputs), None, None
    if inputs.attribute is not None:
        flipped = classes(inputs.flipped()).cpu().numpy()
    if inputs.are_features:
        noisy = torch.stack([classes(inputs.noisy()) for _ in range(NOISE_DRAWS)]).cpu().numpy()
    return Fitted(
        array(vectors),
        class_probabilities=array(head(vectors).double().softmax(dim=1)),
        counterfactual_classes=flipped,
        noisy_classes=noisy,
    )
