"""Figure 3: an embedding separates the groups where the graph does, and only there."""

from matplotlib.figure import Figure
from sklearn.manifold import TSNE

from evengraph.datasets.builtin.block_models import G1, G2, Params
from evengraph.methods.apply import embed
from evengraph.methods.view import View
from evengraph.methods.walks.node2vec import NODE2VEC
from evengraph.metrics.mixing import assortativity
from evengraph.report.drawing import PAGE_WIDTH
from evengraph.report.survey.panels import draw_graph, draw_points, named_groups
from evengraph.report.tables import number

DIM = 8


def figure3() -> Figure:
    figure = Figure(figsize=(PAGE_WIDTH, 2.1))
    rows = figure.subplots(1, 4).reshape(2, 2)
    for letters, dataset, (left, right) in zip(("ab", "cd"), (G1, G2), rows, strict=True):
        graph, name = dataset.load({}, Params()), dataset.id.upper()
        r = assortativity(graph, graph.attributes["A"])
        draw_graph(left, graph, f"({letters[0]}) {name}, r = {number(r, '.2f')}")
        fitted = embed(NODE2VEC, NODE2VEC.params(dim=DIM), View(graph, "link"), (), seed=0)
        points = TSNE(random_state=0).fit_transform(fitted.vectors())
        draw_points(right, points, named_groups(graph), f"({letters[1]}) Embedding of {name}")
    return figure
