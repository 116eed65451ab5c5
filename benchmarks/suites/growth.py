"""Short fits of every method at Pokec's size, and at a tenth of it."""

from typing import Any

from evengraph.contract.cells import capped
from evengraph.methods.registry import all_methods
from harness import header, measure_each, row
from suites.pokec import NODES, fit

SHORT = {"epochs": 2, "steps": 2, "fair_steps": 2, "walks_per_node": 1}
"""Time is linear in each of these, so a short fit shows how it grows with the graph."""
ALL_WALKS = "glove", "monet"
"""They train on the distinct pairs of all their walks, so they get the default number."""
SAMPLES_PER_NODE = 100


def short_budget(name: str, nodes: int) -> dict[str, Any]:
    limits = {"epochs": SHORT["epochs"]} if name in ALL_WALKS else SHORT
    return capped(all_methods()[name].value, limits) | {"samples": SAMPLES_PER_NODE * nodes}


def run(only: list[str], seeds: int) -> None:
    header("Method", "CPU s", "Growth", "Peak MiB", "Growth")
    for name in only or sorted(all_methods()):
        calls = [(name, nodes, short_budget(name, nodes)) for nodes in (NODES // 10, NODES)]
        small, large = measure_each(fit, calls)
        seconds = f"{large.seconds:.1f}", f"{large.seconds / small.seconds:.0f}×"
        memory = f"{large.peak_mb:,.0f}", f"{large.peak_mb / small.peak_mb:.1f}×"
        row(f"`{name}`", *seconds, *memory)
