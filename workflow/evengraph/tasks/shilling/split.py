"""A method sees the attacked graph, and the traces of the attackers that are known."""

from dataclasses import replace
from typing import Any

from evengraph.columns import Continuous
from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.tasks.shilling.attack import KNOWN_ATTACKS, Attack
from evengraph.tasks.whole_graph import whole_view


def split(graph: Graph, seed: int, attack: dict[str, Any]) -> View:
    drawn = Attack.draw(graph, seed, **attack)
    attacked = drawn.carried_out(graph)
    attributes = {KNOWN_ATTACKS: Continuous(drawn.traces(attacked))}
    return whole_view(replace(attacked, attributes=attributes), "shilling")
