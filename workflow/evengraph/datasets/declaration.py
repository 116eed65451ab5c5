"""How a dataset declares itself, in the package or in a plug-in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from evengraph.datasets.soundness import flaws
from evengraph.discovery import blaming
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.traits import Traits

P = TypeVar("P", bound=Settings)
Files = Mapping[str, Path]
"""Local paths, by their `folder/file` names in resources/sources.tsv.

A plug-in's names are paths themselves, from the working directory.
"""


class Direction(Settings):
    directed: bool = False
    """Keep the direction of the files' arcs."""


class Weighting(Settings):
    weighted: bool = False
    """Keep the files' weights."""


class Unpinned(Settings):
    """The parameters of a dataset whose files have no known checksum."""

    check_counts: bool = True
    """Refuse a graph that doesn't have the published numbers of nodes and edges."""


@dataclass(frozen=True)
class Counts:
    """The lowest and highest counts that fit the published ones. Edges ignore direction."""

    nodes: tuple[int, int]
    edges: tuple[int, int]


def _undeclared(params: Settings) -> Traits:
    raise TypeError("a built-in dataset must declare its traits")


@dataclass(frozen=True, kw_only=True)
class Dataset(Generic[P]):
    id: str
    title: str
    citation: str
    params: type[P]
    """What a config may set under `dataset_variants`."""
    files: tuple[str, ...] = ()
    traits: Callable[[P], Traits] = _undeclared
    """Equal to `Traits.of` the loaded graph, so that planning loads nothing.

    Without checksums it is what the documentation promises, and the files may differ.
    A plug-in leaves it out: its graph is loaded once while planning.
    """
    load: Callable[[Files, P], Graph]
    published_counts: Callable[[P], Counts | None] = lambda _: None
    """What stands in for checksums where none are known."""
    whole: Mapping[str, object] = field(default_factory=dict)
    """The parameters that give every published edge, where the default leaves some out."""

    def read(self, files: Files, params: P) -> Graph:
        """Load the graph, reporting files in the wrong format as one InputError."""
        paths = " and ".join(str(files[name]) for name in self.files)
        try:
            return self.load(files, params)
        except Exception as error:  # Each parser and archive format has errors of its own.
            if not paths or isinstance(error, MemoryError | ImportError):
                raise
            cause = f"{type(error).__name__}: {error}".strip().removesuffix(".")
            raise InputError(
                f"Can't read {self.id} from {paths} ({cause}). "
                "Put the published files, unchanged, in the `data_mirror` folder."
            ) from error

    def read_plugin(self, params: P) -> Graph:
        """Load a plug-in's graph. A failure names its file and line."""
        with blaming(self.load):
            graph = self.load({name: Path(name) for name in self.files}, params)
            if not isinstance(graph, Graph):
                raise InputError(f"`load` must return a Graph, not a {type(graph).__name__}.")
            if flaw := next(flaws(graph), None):
                raise InputError(f"The graph of {self.id} {flaw}.")
        return graph

    def count_mismatch(self, params: P, graph: Graph) -> str | None:
        """Say how the graph differs from the published counts, if they are to be checked."""
        wanted = isinstance(params, Unpinned) and params.check_counts
        expected = self.published_counts(params) if wanted else None
        if expected is None:
            return None
        nodes, edges = graph.n_nodes, graph.links.nnz // 2
        if _within(nodes, expected.nodes) and _within(edges, expected.edges):
            return None
        return (
            f"{self.id} has {nodes:,} nodes and {edges:,} undirected edges, but the published "
            f"graph has {_span(expected.nodes)} nodes and {_span(expected.edges)} edges. "
            f"Replace {' and '.join(self.files)}, or accept this graph with `dataset_variants: "
            f"{{my-{self.id}: {{base: {self.id}, params: {{check_counts: false}}}}}}`."
        )


def _within(count: int, bounds: tuple[int, int]) -> bool:
    return bounds[0] <= count <= bounds[1]


def _span(bounds: tuple[int, int]) -> str:
    low, high = bounds
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"
