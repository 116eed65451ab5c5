"""How a task declares itself. The config and the plan read this, so it imports nothing heavy."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from evengraph.graph import Graph
from evengraph.methods.declaration import Method
from evengraph.settings import Settings
from evengraph.traits import AttributeTraits, Traits

Options = TypeVar("Options", bound=Settings)
StageSettings = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Task(Generic[Options]):
    id: str
    options: type[Options]
    """Its keys in a config."""
    stages: Callable[[Options, tuple[str, ...]], StageSettings] = lambda options, protect: {}
    """From the options and the protected attributes, each stage's further arguments, by name.

    `source` names another module for the stage, and `reads` the checksums of a user's files.
    """
    obstacle: Callable[[Options, Traits, Graph | None], str | None] = lambda *_: None
    """Why a dataset can't be used, whatever the method. Only a user's graph is at hand.

    It raises InputError if an option doesn't apply to the dataset.
    """
    objection: Callable[[Options, Method[Any], Settings], str | None] = lambda *_: None
    """Why the options rule out an embedder with these parameters."""
    protects: dict[str, AttributeTraits] = field(default_factory=dict)
    """Attributes that its split creates, which methods protect in place of the dataset's."""
