"""How a method declares itself. The plan, `evengraph list` and the contract test read this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from evengraph.settings import Settings
from evengraph.traits import AttributeTraits, Traits

P = TypeVar("P", bound=Settings)
Kind = Literal["repair", "fair", "plain", "control", "post-embedding", "post-scores"]
Criterion = Literal["individual", "group", "counterfactual", "representation"]
EMBEDDING_TASKS = ("link", "node", "cluster", "regression", "influence", "shilling")
"""What any embedding that is learnt without labels can be used for."""
ALL_TASKS = (*EMBEDDING_TASKS, "rank", "triple")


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
    tasks: tuple[str, ...] = EMBEDDING_TASKS
    directed: bool = False
    bipartite: bool = False
    weights: bool = False
    """If not, it gets an unweighted graph: a repair's edges are then sampled by weight."""
    redraws: bool = False
    """Whether it calls `View.draw` as it trains. If not, one draw is made for it."""
    features: Literal["unused", "optional", "required"] = "unused"
    embedding: bool = True
    """Whether it gives vectors. If that depends on its parameters, they have `embeds`."""
    probabilities: bool = True
    """Whether its own link scores, if it has any, are the logits of probabilities."""
    learns_labels: bool = False
    """Whether it trains a classifier of its own, and chooses the epoch by `supervised.Labels`."""


@dataclass(frozen=True)
class Surveyed:
    """A method's row in the survey's Tables 1 and 4. Several methods may share one."""

    name: str
    keywords: str
    criteria: tuple[Criterion, ...]
    """What it sets out to improve."""


@dataclass(frozen=True)
class Base:
    """A fair method's own base model: what is left when the fairness is taken out.

    It inherits every parameter that it shares with the method, so that nothing else differs.
    """

    method: str | None = None
    """None for the method itself."""
    params: Mapping[str, Any] = field(default_factory=dict)
    idle: tuple[str, ...] = ()
    """Parameters that do nothing in the base. They keep their defaults, so variants share it."""


@dataclass(frozen=True)
class Span:
    """The values that a sweep tries, ends included."""

    low: float
    high: float
    log: bool = False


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
    """Takes a View, the parameters and a seed. A repair returns a View, an embedder a Fitted.

    A post-processing takes an Embedded or a Scored instead, and returns new vectors or scores.
    """
    supports: Supports
    protects: Protects | Callable[[P], Protects | None] | None = None
    """None for a method that sees no sensitive attribute. That may depend on the parameters."""
    surveyed: Surveyed | None = None
    strength: str | None = None
    """The parameter that trades accuracy for fairness."""
    strength_span: Span | None = None
    """From a mild strength to a harsh one. It leaves out the base model, which runs anyway."""
    base: Base | Callable[[P], Base] | None = None
    """Only for a fair embedder. A chain's base is the chain's embedder alone."""
    declines: Callable[[Situation, P], str | None] | None = None
    """Gives a reason not to run that `supports` and `protects` can't express."""

    def embeds(self, params: P) -> bool:
        return self.supports.embedding and getattr(params, "embeds", True)

    def protection(self, params: P) -> Protects | None:
        return self.protects(params) if callable(self.protects) else self.protects
