"""Seeded random streams, one per purpose, so that no draw shifts another."""

import hashlib

import numpy as np


def stream(seed: int, purpose: str) -> np.random.Generator:
    """Return the same generator for the same seed and purpose, and an independent one otherwise."""
    name = int.from_bytes(hashlib.sha256(purpose.encode()).digest()[:8])
    return np.random.default_rng([seed, name])


def library_seed(seed: int, purpose: str) -> int:
    """Return the stream as one integer, for libraries that take no generator."""
    return int(stream(seed, purpose).integers(2**31))
