"""Break ties without looking at row order, in which true edges tend to come first."""

import hashlib
from collections.abc import Iterable

import numpy as np

from evengraph.arrays import Ints


def hashed_order(items: Iterable[Iterable[str]], seed: int) -> Ints:
    """Order items, each a tuple of ids, by a seeded hash of those ids."""
    hashes = [hashlib.sha256("\0".join([str(seed), *ids]).encode()).digest() for ids in items]
    return np.argsort(np.array(hashes), kind="stable")
