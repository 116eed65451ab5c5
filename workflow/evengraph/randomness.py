"""Seeded random streams, one per purpose, so that no draw shifts another."""

import hashlib

import numpy as np

from evengraph.arrays import Ints


def stream(seed: int, purpose: str) -> np.random.Generator:
    """Return the same generator for the same seed and purpose, and an independent one otherwise."""
    name = int.from_bytes(hashlib.sha256(purpose.encode()).digest()[:8])
    return np.random.default_rng([seed, name])


def library_seed(seed: int, purpose: str) -> int:
    """Return the stream as one integer, for libraries that take no generator."""
    return int(stream(seed, purpose).integers(2**31))


def stratified_order(codes: Ints, rng: np.random.Generator) -> Ints:
    """List positions group by group, shuffled within each, ready to be dealt out in turn."""
    return np.lexsort((rng.random(len(codes)), codes))


def stratified_folds(codes: Ints, n_folds: int, rng: np.random.Generator) -> Ints:
    """Give each position a fold, spreading every group as evenly as its size allows."""
    return np.argsort(stratified_order(codes, rng)) % n_folds
