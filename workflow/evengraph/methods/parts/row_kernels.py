"""Loops over pairs and chosen rows, for which NumPy and PyTorch would make large copies."""

import numpy as np

from evengraph.arrays import Bools, Floats, Ints
from evengraph.compiled import kernel
from evengraph.methods.parts.prefetch import AHEAD, prefetch


@kernel
def dots(left: Floats, right: Floats, first: Ints, second: Ints) -> Floats:
    products = np.empty(len(first), left.dtype)
    for i in range(len(first)):
        soon = min(i + AHEAD, len(first) - 1)
        prefetch(left, first[soon])
        prefetch(right, second[soon])
        u, v, total = np.uint64(first[i]), np.uint64(second[i]), left.dtype.type(0)
        if u >= len(left) or v >= len(right):
            raise IndexError("a pair names a row that the table lacks")
        for j in range(left.shape[1]):
            total += left[u, j] * right[v, j]
        products[i] = total
    return products


@kernel
def dot_gradients(
    left: Floats, right: Floats, first: Ints, second: Ints, of_dots: Floats
) -> tuple[Floats, Floats]:
    of_left, of_right = np.zeros_like(left), np.zeros_like(right)
    for i in range(len(first)):
        soon = min(i + AHEAD, len(first) - 1)
        prefetch(left, first[soon])
        prefetch(of_left, first[soon])
        prefetch(right, second[soon])
        prefetch(of_right, second[soon])
        u, v, weight = np.uint64(first[i]), np.uint64(second[i]), of_dots[i]
        for j in range(left.shape[1]):
            of_left[u, j] += weight * right[v, j]
            of_right[v, j] += weight * left[u, j]
    return of_left, of_right


@kernel
def leaky_sums(left: Floats, right: Floats, weights: Floats, slope: float) -> Floats:
    """weights · LeakyReLU(left[u] + right[v]), for every u and v."""
    sums = np.empty((len(left), len(right)))
    for v in range(len(right)):
        for u in range(len(left)):
            total = 0.0
            for j in range(len(weights)):
                hidden = left[u, j] + right[v, j]
                total += weights[j] * (hidden if hidden > 0 else slope * hidden)
            sums[u, v] = total
    return sums


@kernel
def unlinked(starts: Ints, targets: Ints, pairs: Ints) -> Bools:
    """Which pairs are neither loops nor entries of a CSR matrix with sorted rows."""
    found = np.empty(len(pairs), np.bool_)
    for i in range(len(pairs)):
        u, v = pairs[i, 0], pairs[i, 1]
        low, size = starts[u], starts[u + 1] - starts[u]
        while size > 1:  # No branch depends on the comparison, so none is mispredicted.
            half = size // 2
            low += half * (targets[low + half] <= v)
            size -= half
        found[i] = u != v and (size == 0 or targets[low] != v)
    return found


@kernel
def chances_by_cell(against: Floats, cells: Ints, factors: Floats) -> tuple[Floats, Floats]:
    """Each cell's Σ p and Σ p(1 − p), once the odds against are scaled by the cell's factor."""
    totals, slopes = np.zeros(len(factors)), np.zeros(len(factors))
    for i, cell in enumerate(cells):
        chance = 1 / (1 + against[i] * factors[cell])
        totals[cell] += chance
        slopes[cell] += chance * (1 - chance)
    return totals, slopes


@kernel
def adam_step(table: Floats, moments: Floats, rows: Ints, gradients: Floats, rate: float) -> None:
    """Move the rows that are named, each once, by the sum of its gradients."""
    order, total = np.argsort(rows, kind="mergesort"), np.zeros(table.shape[1], np.float32)
    for place, i in enumerate(order):
        for j in range(len(total)):
            total[j] += gradients[i, j]
        row = rows[i]
        if place + 1 < len(order) and rows[order[place + 1]] == row:
            continue
        means, squares, values = moments[row, 0], moments[row, 1], table[row]
        for j in range(len(total)):
            mean = means[j] + np.float32(0.1) * (total[j] - means[j])
            square = squares[j] + np.float32(0.001) * (total[j] * total[j] - squares[j])
            values[j] -= np.float32(rate) * mean / (np.sqrt(square) + np.float32(1e-8))
            means[j], squares[j], total[j] = mean, square, 0
