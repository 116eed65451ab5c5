"""A scorer that knows only the pairs of a file."""

from dataclasses import dataclass

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.errors import InputError
from evengraph.graph import pair_keys
from evengraph.methods.fitted import Scorer


@dataclass(frozen=True, eq=False, kw_only=True)
class ListedScores(Scorer):
    path: str
    n_nodes: int
    directed: bool
    keys: Ints
    """Sorted."""
    scores: Floats
    all_pairs = False

    def score_pairs(self, first: Ints, second: Ints) -> Floats:
        wanted = pair_keys(np.column_stack([first, second]), self.n_nodes, ordered=self.directed)
        rows = np.minimum(np.searchsorted(self.keys, wanted), len(self.keys) - 1)
        if (self.keys[rows] != wanted).any():
            raise InputError(
                f"{self.path} lacks pairs that are evaluated. Run `evengraph export --pairs` "
                "with this config, and score every row of pairs.csv."
            )
        return self.scores[rows]

    def score_block(self, sources: Ints, targets: slice) -> Floats:
        raise TypeError("only the listed pairs have a score")
