"""What the networks that learn from labels share."""

from collections.abc import Callable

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
    """The training labels, of which a fifth is set aside to choose the epoch."""

    def __init__(self, view: View, seed: int, balanced: bool) -> None:
        label = view.label
        nodes = np.flatnonzero(label.known)
        nodes = nodes[stratified_order(label.codes[nodes], stream(seed, "epoch labels"))]
        place = np.arange(len(nodes)) - np.searchsorted(label.codes[nodes], label.codes[nodes])
        # The second of every five, so that a class of one is still learnt.
        aside = place % ONE_IN == 1
        self._weights = floats(1 / label.sizes) if balanced else None
        self.classes = len(label.names)
        self.codes = indices(label.codes)
        self.fitted = indices(nodes[~aside])
        self.aside = indices(nodes[aside]) if aside.any() else self.fitted

    def loss(self, logits: Tensor, nodes: Tensor | None = None) -> Tensor:
        nodes = self.fitted if nodes is None else nodes
        return nn.functional.cross_entropy(
            logits.index_select(0, nodes), self.codes[nodes], self._weights
        )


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
