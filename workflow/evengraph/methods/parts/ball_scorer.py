"""Score pairs in the Poincaré ball by their distance, with the Fermi-Dirac decoder."""

from dataclasses import dataclass

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.methods.fitted import Scorer

RADIUS = 2.0
"""The squared distance at which an edge has probability ½."""


@dataclass(frozen=True, eq=False, kw_only=True)
class BallScorer(Scorer):
    points: Floats

    def score_pairs(self, first: Ints, second: Ints) -> Floats:
        x, y = self.points[first], self.points[second]
        return _logits(_squares(x), _squares(y), np.einsum("ij,ij->i", x, y))

    def score_block(self, sources: Ints, targets: slice) -> Floats:
        x, y = self.points[sources], self.points[targets]
        return _logits(_squares(x)[:, None], _squares(y), x @ y.T)


def _squares(points: Floats) -> Floats:
    return np.square(points).sum(axis=1)


def _logits(xx: Floats, yy: Floats, xy: Floats) -> Floats:
    stretched = np.maximum(xx + yy - 2 * xy, 0) / ((1 - xx) * (1 - yy))
    return RADIUS - np.square(np.arccosh(1 + 2 * stretched))
