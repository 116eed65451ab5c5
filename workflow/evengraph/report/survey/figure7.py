"""Figure 7: the six generated graphs."""

from matplotlib.figure import Figure

from evengraph.datasets.builtin.block_models import G1, G2, G3, G4, G5, G6, Params
from evengraph.report.drawing import PAGE_WIDTH
from evengraph.report.survey.panels import draw_graph


def figure7() -> Figure:
    figure = Figure(figsize=(PAGE_WIDTH, 5.0))
    datasets = (G1, G2, G3, G4, G5, G6)
    for letter, dataset, panel in zip("abcdef", datasets, figure.subplots(2, 3).flat, strict=True):
        draw_graph(panel, dataset.load({}, Params()), f"({letter}) {dataset.id.upper()}")
    return figure
