"""Node features as a network's first layer sees them: sparse, and multiplied by a weight."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from evengraph.methods.parts.products import SparseMatrix
from evengraph.methods.parts.training import floats
from evengraph.methods.view import View


@dataclass(frozen=True)
class Inputs:
    matrix: SparseMatrix
    are_features: bool
    """If not, the matrix is the identity, so each node has a learnt input of its own."""
    attribute: Tensor | None = None
    """The last column, if that is the protected attribute."""
    changes: tuple[Callable[[Tensor], Tensor], ...] = ()
    """Each gives ΔX · weight for a change ΔX, which thus never has to be stored."""

    @classmethod
    def of(
        cls, view: View, *, features: bool = True, attribute: bool = False, scaling: str = "numeric"
    ) -> Self:
        given = view.graph.features if features else None
        scaled = sparse.eye_array(view.graph.n_nodes) if given is None else SCALINGS[scaling](given)
        if attribute:
            column = view.groups.codes.astype(float)[:, None]
            with_attribute = sparse.hstack([scaled, sparse.csr_array(column)])
            inputs = cls(SparseMatrix(with_attribute), given is not None, floats(column))
        else:
            inputs = cls(SparseMatrix(scaled), given is not None)
        if scaling != "all":
            return inputs
        # Centring a bag of words in place would make it dense.
        means = floats(np.pad(scaled.mean(axis=0), (0, int(attribute))))
        return inputs.changed(lambda weight: -means @ weight)

    @property
    def width(self) -> int:
        return self.matrix.shape[1]

    def times(self, weight: Tensor, dropout: float = 0) -> Tensor:
        product = self.matrix.times(weight, drop(self.matrix.values, dropout))
        return sum((change(weight) for change in self.changes), product)

    def changed(self, change: Callable[[Tensor], Tensor]) -> Self:
        return replace(self, changes=(*self.changes, change))

    def flipped(self) -> Self:
        """Every node gets the other value of the two-valued attribute."""
        assert self.attribute is not None
        step = 1 - 2 * self.attribute
        return self.changed(lambda weight: step * weight[-1])

    def noisy(self) -> Self:
        """Add standard normal noise to every entry: E·W has the distribution of E′·R if W = QR."""

        def noise(weight: Tensor) -> Tensor:
            triangle = torch.linalg.qr(weight).R
            return torch.randn(self.matrix.shape[0], len(triangle)) @ triangle

        return self.changed(noise)


def drop(values: Tensor, chance: float) -> Tensor:
    """Dropout. PyTorch's own is several times slower on a CPU."""
    return values * torch.rand_like(values).ge_(chance).div_(1 - chance) if chance else values


class Dropout(torch.nn.Dropout):
    def forward(self, values: Tensor) -> Tensor:
        return drop(values, self.p * self.training)


def _standardised(features: sparse.csr_array) -> sparse.csr_array:
    """Columns of 0 and 1 stay as they are, so a bag of words stays sparse."""
    numeric = np.zeros(features.shape[1], dtype=bool)
    numeric[features.indices[features.data != 1]] = True
    values = features[:, numeric].toarray()
    values = (values - values.mean(axis=0)) / np.where(
        np.ptp(values, axis=0), values.std(axis=0), 1
    )
    return sparse.hstack([features[:, ~numeric], sparse.csr_array(values)], format="csr")


def _unit_variance(features: sparse.csr_array) -> sparse.csr_array:
    features = _standardised(features)
    deviations = np.sqrt((features.power(2).mean(axis=0) - features.mean(axis=0) ** 2).clip(0))
    return features @ sparse.diags_array(1 / np.where(deviations > 1e-6, deviations, 1))


def _unit_rows(features: sparse.csr_array) -> sparse.csr_array:
    totals = abs(features).sum(axis=1)
    return sparse.diags_array(1 / np.where(totals > 0, totals, 1)) @ features


SCALINGS: dict[str, Callable[[sparse.csr_array], sparse.csr_array]] = {
    "numeric": _standardised,
    "all": _unit_variance,
    "rows": _unit_rows,
    "none": lambda features: features,
}
