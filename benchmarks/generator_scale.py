"""Measure the bias generator at a tenth of a million nodes and at a million, with degree 20.

Usage: python benchmarks/generator_scale.py
"""

import time

from evengraph.datasets.builtin.generator import GENERATOR, Dials
from evengraph.metrics.mixing import assortativity
from evengraph.study.products import own_peak_mb

for nodes in (100_000, 1_000_000):
    start = time.process_time()
    graph = GENERATOR.load({}, Dials(nodes=nodes, degree=20))
    cost = f"{time.process_time() - start:.1f} CPU s, peak {own_peak_mb():,.0f} MiB"
    r = assortativity(graph, graph.attributes["group"])
    print(f"{graph.n_nodes:,} nodes, {graph.n_edges:,} edges: {cost}; homophily {r:.4f}")
