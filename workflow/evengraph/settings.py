"""The base of everything that users can set: typed, frozen, and strict about unknown keys."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from evengraph.errors import InputError, unknown


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, Mapping) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown("key", str(key), cls.model_fields))
        return given

    @field_validator("*", mode="before")
    @classmethod
    def _refuse_booleans_as_numbers(cls, value: Any, info: ValidationInfo) -> Any:
        # Pydantic would read `dim: yes` as 1.
        annotation = cls.model_fields[str(info.field_name)].annotation
        if isinstance(value, bool) and annotation in (int, float):
            raise ValueError(f"Expected a number, got {str(value).lower()}.")
        return value

    @classmethod
    def parse(cls, given: Mapping[str, Any], where: str) -> Self:
        """Validate `given`, reporting mistakes in one message that starts with `where`."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise InputError("\n".join(_explain(e, where) for e in error.errors())) from None


def _explain(problem: Mapping[str, Any], where: str) -> str:
    place = ".".join(str(part) for part in problem["loc"])
    if problem["type"] == "value_error":
        text = str(problem["ctx"]["error"])
    elif problem["type"] == "missing":
        text = "This key is required."
    else:
        text = f"{problem['msg']}, got {problem['input']!r}."
    return f"{where}, {place}: {text}" if place else f"{where}: {text}"
