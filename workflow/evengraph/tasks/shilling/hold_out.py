"""What a method is not told: the attack, and which items were alike before it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from evengraph.arrays import Ints
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.randomness import stream
from evengraph.tasks.cell import QUADRATIC_SAMPLE
from evengraph.tasks.shilling.attack import Attack, linked_sides

ITEMS_AT_ONCE = 64


@dataclass(frozen=True, eq=False)
class HiddenAttack:
    attack: Attack
    items: Ints
    """Those with an edge before the attack. Only they are ranked."""
    alike: Ints
    """Rows of an item that was not attacked, and the other such item whose users are most alike."""


def hold_out(graph: Graph, view: View, seed: int, attack: dict[str, Any]) -> HiddenAttack:
    drawn, items = Attack.draw(graph, seed, **attack), linked_sides(graph)[1]
    # Shuffled, so that the order both draws the sample and breaks ties.
    spared = stream(seed, "items").permutation(np.setdiff1d(items, [drawn.target, *drawn.pushed]))
    return HiddenAttack(drawn, items, spared[most_alike(graph.links[spared], QUADRATIC_SAMPLE)])


def most_alike(rows: sparse.csr_array, count: int) -> Ints:
    """Pair each of the first rows with the other of highest cosine, if any is above 0."""
    units, pairs = sparse.csr_array(normalize(rows)), []
    asked, columns = np.arange(min(count, rows.shape[0])), units.T.tocsr()
    for block in np.split(asked, range(ITEMS_AT_ONCE, len(asked), ITEMS_AT_ONCE)):
        cosines = (units[block] @ columns).toarray().round(12)
        cosines[np.arange(len(block)), block] = 0
        pairs.append(np.column_stack([block, cosines.argmax(axis=1)])[cosines.any(axis=1)])
    return np.vstack(pairs)
