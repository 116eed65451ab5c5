"""Splits, negatives, assortativity and top-k beside PyG, NetworkX and scikit-learn."""

from dataclasses import replace

import numpy as np

from evengraph.graph import Graph
from evengraph.metrics import mixing
from evengraph.metrics.top_lists import top_lists
from evengraph.tasks.link import hold_out, negatives, split
from harness import COSTS, costs, header, measure, row
from inputs import first_attribute, load
from peers import operations as peer
from worker import laps

GRAPHS = "lastfm", "facebook-p"
SHARES, DIM, K = [0.7, 0.1, 0.1, 0.1], 128, 10


def our_split(graph: Graph) -> int:
    """With the negatives of all three held-out parts, as the peer's has."""

    def deal() -> hold_out.HeldOutLinks:
        return hold_out.hold_out(graph, split.split(graph, 0, SHARES), 0, SHARES, [], [])

    return len(laps(deal).evaluated["test"].pairs)


def our_negatives(graph: Graph) -> int:
    given = graph, graph.edges, graph.edges, negatives.uniform(graph), np.random.default_rng(0)
    return len(laps(lambda: negatives.draw_negatives(*given))[0])


def our_assortativity(graph: Graph) -> float:
    """Of a fresh copy, so that no cached matrix helps."""
    groups = graph.attributes[first_attribute(graph)[0]]
    return laps(lambda: mixing.assortativity(replace(graph), groups))


def our_nearest(graph: Graph, vectors: np.ndarray) -> int:
    """Without edges, since the peer can't leave neighbours out."""
    graph, everyone = graph.keep_edges(np.zeros(graph.n_edges, bool)), np.ones(len(vectors), bool)
    return int(
        laps(lambda: top_lists(graph, vectors, everyone, "distance", K, graph.sides[0])).sum()
    )


def run(only: list[str], seeds: int) -> None:
    header("Graph", "Work", "Peer", *COSTS, "Check")
    for name in only or GRAPHS:
        graph = load(name)
        n, edges = graph.n_nodes, graph.edges.astype(np.int64)
        codes = graph.attributes[first_attribute(graph)[0]].codes
        vectors, geometric = np.random.default_rng(0).normal(size=(n, DIM)), "torch_geometric"
        races = {
            ("Split", "PyG"): (
                measure(our_split, graph),
                measure(peer.split, n, edges, package=geometric),
            ),
            ("Negatives", "PyG"): (
                measure(our_negatives, graph),
                measure(peer.negatives, n, edges, package=geometric),
            ),
            ("Assortativity", "NetworkX"): (
                measure(our_assortativity, graph),
                measure(peer.assortativity, edges, codes),
            ),
            (f"Top {K}", "scikit-learn"): (
                measure(our_nearest, graph, vectors),
                measure(peer.nearest, vectors, K),
            ),
        }
        for titles, (ours, theirs) in races.items():
            row(
                name,
                *titles,
                *costs([ours], [theirs]),
                f"{ours.result:.12g} / {theirs.result:.12g}",
            )
