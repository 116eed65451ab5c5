"""Draw a small graph, or points, by group."""

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from evengraph.arrays import Floats
from evengraph.columns import Categorical, intersect
from evengraph.graph import Graph
from evengraph.report.drawing import COLOURS, MARKERS


def named_groups(graph: Graph) -> Categorical:
    """One group per combination of the graph's attributes, named as in `A = 0 & B = 1`."""
    return intersect(
        [
            Categorical(column.codes, tuple(f"{name} = {value}" for value in column.names))
            for name, column in graph.attributes.items()
            if isinstance(column, Categorical)
        ]
    )


def draw_points(panel: Axes, positions: Floats, groups: Categorical, title: str) -> None:
    for code, name in enumerate(groups.names):
        x, y = positions[groups.codes == code].T
        panel.plot(x, y, MARKERS[code], color=COLOURS[code], label=name, ms=3.6, mec="w", mew=0.3)
    panel.set_title(title)
    panel.set(xticks=[], yticks=[])
    panel.spines[:].set(visible=True, color="0.8", linewidth=0.6)
    panel.legend(
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncols=3 if len(groups.names) == 3 else 2,
        handletextpad=0,
        columnspacing=0.6,
        fontsize=7,
    )


def draw_graph(panel: Axes, graph: Graph, title: str) -> None:
    layout = nx.spring_layout(nx.from_scipy_sparse_array(graph.links), seed=0, iterations=200)
    positions = np.array([layout[node] for node in range(graph.n_nodes)])
    edges = LineCollection(list(positions[graph.edges]), color="0.7", linewidth=0.3, zorder=0)
    panel.add_collection(edges)
    draw_points(panel, positions, named_groups(graph), title)
