from evengraph.graph import Graph
from evengraph.methods.view import View
from evengraph.tasks.whole_graph import whole_view


def split(graph: Graph, seed: int) -> View:
    return whole_view(graph, "influence")
