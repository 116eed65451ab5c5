"""Accuracy by distance from the training nodes (Ma, Deng and Mei 2021). It needs no attribute."""

from collections.abc import Callable
from operator import itemgetter

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.stats import spearmanr
from sklearn.metrics import pairwise_distances_argmin_min

from evengraph.arrays import Bools, Floats, Ints
from evengraph.graph import Graph
from evengraph.methods.parts.features import feature_vectors
from evengraph.metrics.ties import hashed_order
from evengraph.metrics.undefined import Undefined
from evengraph.tasks.cell import Cell
from evengraph.tasks.sheet import Sheet

BANDS = 5
FEATURE_DIMENSIONS = 128


def aggregated_distances(graph: Graph, features: Floats, training: Ints, nodes: Ints) -> Floats:
    """From each node to the nearest training node, after averaging the features over two hops."""
    looped = graph.links + sparse.eye_array(graph.n_nodes)
    step = sparse.diags_array(1 / looped.sum(axis=1)) @ looped
    aggregated = step @ (step @ features)
    return pairwise_distances_argmin_min(aggregated[nodes], aggregated[training])[1]


def hop_distances(graph: Graph, training: Ints, nodes: Ints) -> Floats:
    return dijkstra(graph.links, indices=training, unweighted=True, min_only=True)[nodes]


def band_accuracies(correct: Bools, distances: Floats) -> Floats:
    """Cut the nodes into equal bands, nearest first. Ties go by the order given."""
    if len(correct) < BANDS:
        raise Undefined(f"fewer than {BANDS} test nodes")
    nearest_first = correct[np.argsort(distances.round(9), kind="stable")]
    return np.array([band.mean() for band in np.array_split(nearest_first, BANDS)])


def measure_by_distance(
    sheet: Sheet, cell: Cell, training: Ints, nodes: Ints, correct: Bools
) -> None:
    graph, order = cell.training, hashed_order(cell.training.ids[nodes, None].tolist(), cell.seed)
    nodes, correct = nodes[order], correct[order]
    hops = hop_distances(graph, training, nodes)
    unreachable = int(np.isinf(hops).sum())
    note = f"{unreachable:,} nodes that no training node reaches come last" if unreachable else ""
    _add_bands(sheet.section(note=note), "accuracy_by_hops", correct, hops)
    if graph.complete_features is not None:
        features = feature_vectors(graph.features, FEATURE_DIMENSIONS)
        distances = aggregated_distances(graph, features, training, nodes)
        _add_bands(sheet, "accuracy_by_features", correct, distances)


def _add_bands(sheet: Sheet, name: str, correct: Bools, distances: Floats) -> None:
    def summary(of_bands: Callable[[Floats], float]) -> float:
        return of_bands(band_accuracies(correct, distances))

    for band in range(BANDS):
        sheet.add(f"{name}_{band + 1}", summary, itemgetter(band))
    sheet.add(f"{name}_drop", summary, lambda bands: bands[0] - bands[-1])
    sheet.add(f"{name}_trend", summary, _trend)


def _trend(accuracies: Floats) -> float:
    if np.ptp(accuracies) == 0:
        raise Undefined("all bands have the same accuracy")
    return float(spearmanr(np.arange(BANDS), accuracies).statistic)
