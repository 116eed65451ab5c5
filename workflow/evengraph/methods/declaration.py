"""How a method declares itself. The plan, `evengraph list` and the contract test read this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from evengraph.settings import Settings
from evengraph.traits import AttributeTraits, Traits

P = TypeVar("P", bound=Settings)
Kind = Literal["repair", "fair", "plain", "control"]


@dataclass(frozen=True, kw_only=True)
class Protects:
    """The sensitive attributes that a fair method can work with."""

    many_groups: bool = False
    continuous: bool = False
    several: bool = False
    missing: str | None = None
    """What it does with nodes whose value is unknown, or None if it can't run then."""


@dataclass(frozen=True, kw_only=True)
class Supports:
    tasks: tuple[str, ...] = ("link", "node")
    directed: bool = False
    bipartite: bool = False
    weights: bool = False
    """If not, it gets an unweighted graph: a repair's edges are then sampled by weight."""
    redraws: bool = False
    """Whether it calls `View.draw` as it trains. If not, one draw is made for it."""
    needs_features: bool = False


@dataclass(frozen=True)
class Situation:
    """What a method would be run on."""

    task: str
    traits: Traits
    protected: dict[str, AttributeTraits]


@dataclass(frozen=True, kw_only=True)
class Method(Generic[P]):
    id: str
    title: str
    kind: Kind
    citation: str
    params: type[P]
    fit: Callable[[Any, P, int], Any]
    """Takes a View, the parameters and a seed. A repair returns a View, the others a Fitted."""
    supports: Supports
    protects: Protects | None = None
    """None for a method that never sees a sensitive attribute."""
    strength: str | None = None
    """The parameter that trades accuracy for fairness."""
    declines: Callable[[Situation, P], str | None] | None = None
    """Gives a reason not to run that `supports` and `protects` can't express."""
