"""Ranking and clustering hold nothing out: a method sees every edge, and no label."""

from dataclasses import replace

from evengraph.graph import Graph
from evengraph.methods.view import View


def whole_view(graph: Graph, task: str) -> View:
    return View(replace(graph, label=None, triples=None), task)
