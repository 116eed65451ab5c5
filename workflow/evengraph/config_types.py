"""The types that config keys share, each with the message for its usual mistakes."""

import math
from collections.abc import Collection
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, ValidatorFunctionWrapHandler
from pydantic.functional_validators import WrapValidator

from evengraph.errors import unknown

T = TypeVar("T")


def one_of(kind: str, choices: Collection[Any]) -> AfterValidator:
    def check(value: Any) -> Any:
        if value not in choices:
            raise ValueError(unknown(kind, str(value), map(str, choices)))
        return value

    return AfterValidator(check)


def shares_of(*parts: str) -> WrapValidator:
    def check(value: Any, parse: ValidatorFunctionWrapHandler) -> Any:
        if not isinstance(value, list | tuple) or len(value) != len(parts):
            raise ValueError(f"List {len(parts)} shares: {', '.join(parts)}.")
        shares = parse(value)
        if not math.isclose(sum(shares), 1):
            raise ValueError(f"The list must sum to 1, but sums to {sum(shares):g}.")
        return shares

    return WrapValidator(check)


def _as_list(value: Any) -> Any:
    if isinstance(value, str) and "," in value:
        raise ValueError(f"Write a list in brackets: [{value}].")
    return [value] if isinstance(value, str | int) else value


def _usable_in_paths(name: str) -> str:
    plain = name.replace("-", "").replace("_", "").replace(".", "")
    if not (plain.isascii() and plain.isalnum() and name[0].isalnum() and len(name) <= 60):
        raise ValueError(
            f"{name!r} can't be an id. Use up to 60 letters, digits, '-', '_' and '.', "
            "starting with a letter or digit."
        )
    return name


Id = Annotated[str, AfterValidator(_usable_in_paths)]
Choices = Annotated[
    list[T], BeforeValidator(_as_list), AfterValidator(lambda items: list(dict.fromkeys(items)))
]
"""A list without repeats. One value on its own is a list of one."""
Share = Annotated[float, Field(gt=0, lt=1)]
Entries = Annotated[dict[str, Any], BeforeValidator(lambda given: given or {})]
"""A mapping whose entries may all be commented out."""
