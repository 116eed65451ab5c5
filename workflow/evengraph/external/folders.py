"""A training view's folder is named after its split, so no result can pass for another split's."""

from pathlib import Path

from evengraph.methods.view import View
from evengraph.storage import fingerprint


def split_id(view: View) -> str:
    """It follows from what the view holds alone, so it outlasts an upgrade or an emptied cache."""
    graph = view.graph
    label = graph.label and (graph.label.names, graph.label.codes.astype(int))
    edges = (graph.directed, graph.edges.astype(int), graph.weights)
    given = (graph.ids.tolist(), edges, graph.features, label)
    return fingerprint(given)[:10]


def view_folder(root: str | Path, dataset: str, view: View, seed: int) -> Path:
    return Path(root, dataset, view.task, f"seed-{seed}-{split_id(view)}")


def folders_of_any_split(root: str | Path, dataset: str, task: str, seed: int) -> list[Path]:
    return sorted(Path(root, dataset, task).glob(f"seed-{seed}-*"))
