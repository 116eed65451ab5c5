"""How a built-in dataset declares itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.traits import Traits

P = TypeVar("P", bound=Settings)
Files = Mapping[str, Path]
"""Local paths, by their `folder/file` names in resources/sources.tsv."""


@dataclass(frozen=True, kw_only=True)
class Dataset(Generic[P]):
    id: str
    title: str
    citation: str
    params: type[P]
    """What a config may set under `dataset_variants`."""
    files: tuple[str, ...] = ()
    traits: Callable[[P], Traits]
    """Equal to `Traits.of` the loaded graph, so that planning loads nothing."""
    load: Callable[[Files, P], Graph]
