"""The config keys that combine attributes, and that hide them from the methods."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from evengraph.config_types import Choices
from evengraph.errors import InputError, unknown
from evengraph.settings import Settings
from evengraph.traits import AttributeTraits, Traits


def _lists_of_names(given: Any) -> Any:
    if not isinstance(given, list) or not all(isinstance(names, list) for names in given):
        raise ValueError("Write a list of lists, as in [[gender, occupation]].")
    return given


class AttributeKeys(Settings):
    intersections: Annotated[list[Choices[str]], BeforeValidator(_lists_of_names)] = []
    hidden_share: float = Field(0, ge=0, lt=1)
    hidden_groups: Choices[str] = []
    impute: bool = False

    def hiding(self, protected: dict[str, AttributeTraits]) -> dict[str, Any] | None:
        """The settings of the stage that hides, or None if the methods get the truth."""
        lacking = any(attribute.missing for attribute in protected.values())
        if not (protected and (self.hidden_share or (self.impute and lacking))):
            return None
        settings = {"share": self.hidden_share, "groups": sorted(self.hidden_groups)}
        return settings | {"impute": self.impute, "protect": list(protected)}

    def as_shown(self, protected: dict[str, AttributeTraits]) -> dict[str, AttributeTraits]:
        if not self.hiding(protected):
            return protected
        return {n: a.model_copy(update={"missing": not self.impute}) for n, a in protected.items()}

    def check_attributes(self, traits: Traits, protect: tuple[str, ...]) -> None:
        if self.hidden_groups and protect and traits.attributes[protect[0]].groups is None:
            raise InputError(f"hidden_groups needs groups, and {protect[0]!r} is continuous.")
        if self.hidden_groups and "hidden_share" not in self.model_fields_set:
            raise InputError("hidden_groups needs `hidden_share`, to say how much is hidden.")
        for names in self.intersections if traits.attributes else ():
            if problem := _why_not_combined(names, traits.attributes):
                raise InputError(f"intersections: {problem}")


def _why_not_combined(names: list[str], attributes: dict[str, AttributeTraits]) -> str | None:
    if len(names) < 2:
        return f"Each needs two attributes or more, got [{', '.join(names)}]."
    for name in names:
        if name not in attributes:
            return unknown("attribute", name, attributes)
        if attributes[name].groups is None:
            return f"{name!r} is continuous, and is never cut into groups for you."
    if len({attributes[name].side for name in names} - {"all"}) > 1:
        return f"No node has all of {', '.join(names)}: some are of users and some of items."
    return None
