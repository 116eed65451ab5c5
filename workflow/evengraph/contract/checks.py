"""A check is a function that raises if its subject fails it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from evengraph.contract.cells import quick_params
from evengraph.errors import EvengraphError
from evengraph.methods.registry import builtin_methods
from evengraph.study.chains import Step


class Breach(EvengraphError):
    """The contract is broken."""


class Doubt(Breach):
    """Usually a fault, though a plug-in may have its reasons."""


@dataclass(frozen=True)
class Check:
    rule: str
    case: str
    run: Callable[[], None]

    @classmethod
    def of(cls, rule: Callable[..., None], case: str, *arguments: Any) -> "Check":
        """The function's name is the wording of the rule."""
        return cls(rule.__name__.replace("_", " "), case, partial(rule, *arguments))


def require(holds: object, otherwise: str, kind: type[Breach] = Breach) -> None:
    if not holds:
        raise kind(otherwise)


@cache
def quick_step(name: str) -> Step:
    declared = builtin_methods()[name]
    return Step(declared.value, declared.source, quick_params(declared.value))
