"""GloVe on random walks, with MONET's optional metadata term and projection."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse

from evengraph.arrays import Bools, Floats, Ints
from evengraph.compiled import kernel
from evengraph.errors import FitError
from evengraph.methods.parts.params import GloveParams
from evengraph.methods.parts.prefetch import AHEAD, prefetch
from evengraph.methods.parts.walk_embedding import Rounds
from evengraph.methods.parts.walk_kernel import END
from evengraph.methods.view import View
from evengraph.randomness import stream

SATURATION = 10.0
"""Counts from here up get the full weight."""
ENTRIES_AT_ONCE = 2**20


def cooccurrences(rounds: Iterable[Ints], n_nodes: int, window: int) -> sparse.csr_array:
    """Two positions of a walk at distance δ add 1/δ to both of their entries."""
    counts = sparse.csr_array((n_nodes, n_nodes), dtype=np.float32)
    for walks in rounds:
        distances = range(1, min(window, walks.shape[1] - 1) + 1)
        ends = [
            (walks[:, :-d][walks[:, d:] != END], walks[:, d:][walks[:, d:] != END])
            for d in distances
        ]
        values = np.repeat(
            1 / np.array(distances, dtype=np.float32), [len(first) for first, _ in ends]
        )
        counts += sparse.csr_array((values, tuple(np.hstack(ends))), shape=counts.shape)
    return counts + counts.T


def _shuffled_entries(counts: sparse.csr_array, rng: np.random.Generator) -> tuple[Any, Bools]:
    """Also return which nodes have any. One array of records shuffles in place, with no copy."""
    entries = np.empty(counts.nnz, [("nodes", np.int32, 2), ("count", np.float32)])
    sizes = np.diff(counts.indptr)
    entries["nodes"][:, 1], entries["count"] = counts.indices, counts.data
    del counts
    entries["nodes"][:, 0] = np.arange(len(sizes), dtype=np.int32).repeat(sizes)
    rng.shuffle(entries)
    return entries, sizes > 0


def only(nodes: Ints, walks: Ints) -> Ints:
    """Delete all other nodes from the walks, and close the gaps."""
    kept = np.isin(walks, nodes)
    order = np.argsort(~kept, axis=1, kind="stable")
    return np.take_along_axis(np.where(kept, walks, END), order, axis=1)


def entry_weights(counts: Floats) -> Floats:
    return np.minimum(counts / SATURATION, 1) ** 0.75


def project(vectors: Floats, basis: Floats, strength: float) -> Floats:
    """Remove that share of each column's part in the span of the orthonormal basis."""
    return vectors - strength * basis @ (basis.T @ vectors)


def train_glove(
    view: View, params: GloveParams, seed: int, basis: Floats, strength: float, length: float = 1
) -> Floats:
    """`basis` spans the metadata, and has no columns for plain GloVe. Its isolated rows are 0.

    `length` is that of its columns in the metadata's own term.
    """
    n, rng = view.graph.n_nodes, stream(seed, "glove")
    rounds: Iterable[Ints] = Rounds(view, params, seed)
    if params.items_only:
        rounds = (only(view.graph.sides[1], walks) for walks in rounds)
    entries, counted = _shuffled_entries(cooccurrences(rounds, n, params.window), rng)
    reach, rank = 0.5 / (params.dim + basis.shape[1]), basis.shape[1]
    # The last column of a table is the bias.
    tables = rng.uniform(-reach, reach, (2, n, params.dim + 1)).astype(np.float32)
    tables[:, ~counted] = 0
    transforms = rng.uniform(-reach, reach, (2, rank, rank)).astype(np.float32)
    squares = np.ones_like(tables), np.ones_like(transforms)
    single = basis.astype(np.float32)
    numbers: list[Any] = [np.float32(number) for number in (strength, params.lr, length)]
    for _ in range(params.epochs):
        shadows = (basis.T @ tables[:, :, :-1]).astype(np.float32)
        for part in np.array_split(entries, len(entries) // ENTRIES_AT_ONCE + 1):
            nodes, counts = part["nodes"].copy(), part["count"].copy()
            targets, weights = np.log(counts), entry_weights(counts)
            epoch(tables, transforms, *squares, shadows, single, nodes, targets, weights, *numbers)
    if not np.isfinite(tables).all():
        raise FitError("Training diverged. Try a lower learning rate.")
    return project(tables[:, :, :-1].sum(axis=0, dtype=float), basis, strength)


@kernel
def epoch(
    tables: Floats,
    transforms: Floats,
    table_squares: Floats,
    transform_squares: Floats,
    shadows: Floats,
    basis: Floats,
    entries: Ints,
    targets: Floats,
    weights: Floats,
    strength: np.float32,
    rate: np.float32,
    unit: np.float32,
) -> None:
    """AdaGrad, entry by entry. `shadows` tracks Qᵀ·table, so no step projects all rows."""
    dim, rank = tables.shape[2] - 1, basis.shape[1]
    fair, meta = np.empty((2, dim), np.float32), np.empty((2, rank), np.float32)
    moved = np.empty(dim, np.float32)
    for e in range(len(entries)):
        error = -targets[e]
        for side in range(2):
            node, soon = entries[e, side], entries[min(e + AHEAD, len(entries) - 1), side]
            prefetch(tables[side], soon)
            prefetch(table_squares[side], soon)
            error += tables[side, node, dim]
            for k in range(dim):
                fair[side, k] = tables[side, node, k]
            meta[side] = 0
            for r in range(rank):
                removed, value = strength * basis[node, r], unit * basis[node, r]
                for k in range(dim):
                    fair[side, k] -= removed * shadows[side, r, k]
                for k in range(rank):
                    meta[side, k] += value * transforms[side, r, k]
        for k in range(dim):
            error += fair[0, k] * fair[1, k]
        for k in range(rank):
            error += meta[0, k] * meta[1, k]
        error *= weights[e]
        for side in range(2):
            node = entries[e, side]
            row, squares, other = tables[side, node], table_squares[side, node], fair[1 - side]
            for k in range(dim):
                squares[k] += (error * other[k]) * (error * other[k])
                moved[k] = -rate * error * other[k] / np.sqrt(squares[k])
                row[k] += moved[k]
            squares[dim] += error * error
            row[dim] -= rate * error / np.sqrt(squares[dim])
            for r in range(rank):
                share, other = basis[node, r], meta[1 - side]
                for k in range(dim):
                    shadows[side, r, k] += share * moved[k]
                row, squares, push = (
                    transforms[side, r],
                    transform_squares[side, r],
                    error * unit * share,
                )
                for k in range(rank):
                    squares[k] += (push * other[k]) * (push * other[k])
                    row[k] -= rate * push * other[k] / np.sqrt(squares[k])
