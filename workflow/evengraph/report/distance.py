"""Plot test accuracy against the distance from the training nodes."""

from matplotlib.figure import Figure

from evengraph.report.method_key import figure_with_key, method_styles
from evengraph.report.results import Results

BANDS = range(1, 6)
DISTANCES = {
    "accuracy_by_features": "Distance in features averaged over two hops",
    "accuracy_by_hops": "Hops to the nearest training node",
}


def distance_figure(results: Results) -> Figure:
    dataset, summary = results.dataset, results.summary[results.summary["task"] == "node"]
    styles = method_styles(results.methods, results.roles.controls)
    figure, (row,) = figure_with_key(1, summary, styles)
    shown = [name for name in DISTANCES if f"{name}_1" in set(summary["metric"])]
    panels = row.subplots(1, len(shown), sharey=True, squeeze=False)[0]
    for panel, name in zip(panels, shown, strict=True):
        bands = summary[summary["metric"].isin([f"{name}_{band}" for band in BANDS])]
        for method, line in bands.groupby("method", sort=False):
            style = styles[str(method)]
            panel.plot(BANDS, line["mean"], linewidth=0.9, **style)
            low, high = (line["mean"] + sign * line["half_width"] for sign in (-1, 1))
            panel.fill_between(
                BANDS, low.clip(0), high.clip(0, 1), color=style["color"], alpha=0.08, linewidth=0
            )
        panel.set_xticks(BANDS, ["nearest", "2", "3", "4", "farthest"])
        panel.set_xlabel(DISTANCES[name])
    panels[0].set_ylabel("Accuracy ↑")
    row.suptitle(f"Test nodes of {dataset}, in fifths by distance from the training nodes")
    return figure
