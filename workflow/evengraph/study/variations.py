"""The key `vary`: run a dataset at several values of one setting, each as a variant of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from evengraph.errors import InputError, unknown
from evengraph.study.config import Study, Variant
from evengraph.study.design import Design

NOT_SETTINGS = ("methods", "seeds", "tasks", "base_models", "sweep")


@dataclass(frozen=True)
class Variation:
    setting: str
    values: dict[str, Any]
    """By the name of the dataset that has it."""


def plan_variations(study: Study) -> dict[str, Variation]:
    variations = {}
    for name, given in study.vary.items():
        if name not in study.datasets:
            raise InputError(f"vary: {unknown('dataset', name, study.datasets)}")
        if len(given) != 1 or not all(map(_is_list_of_values, given.values())):
            raise InputError(
                f"vary.{name}: Give one setting and its values, as in `homophily: [0, 0.5]`: "
                "numbers, words, true or false. For a second setting, give the dataset a second "
                "name under `dataset_variants`."
            )
        ((setting, values),) = given.items()
        if setting in NOT_SETTINGS:
            raise InputError(f"vary.{name}: {setting} says what is run, and can't be varied.")
        named = {f"{name}_{setting}_{value}".replace("+", ""): value for value in values}
        variations[name] = Variation(setting, named)
    return variations


def _is_list_of_values(given: Any) -> bool:
    values = given if isinstance(given, list) else []
    return bool(values) and all(isinstance(value, int | float | str) for value in values)


def varied_keys(study: Study, variations: Mapping[str, Variation]) -> dict[str, Any]:
    """The config keys that put a variant for each value in the place of its dataset."""
    variants, designs = dict(study.dataset_variants), dict(study.per_dataset)
    protect, datasets = dict(study.protect), []
    for name in study.datasets:
        if (variation := variations.get(name)) is None:
            datasets.append(name)
            continue
        base = variants.get(name, Variant(base=name))
        design, protected = designs.pop(name, {}), protect.pop(name, [])
        for member, value in variation.values.items():
            if member in variants:
                raise InputError(f"vary.{name}: The dataset id {member!r} is taken already.")
            change = {variation.setting: value}
            of_design, of_data = (
                (change, {}) if change.keys() <= Design.model_fields.keys() else ({}, change)
            )
            variants[member] = Variant(base=base.base, params=base.params | of_data)
            designs[member], protect[member] = design | of_design, protected
            datasets.append(member)
    changed = {"dataset_variants": variants, "per_dataset": designs, "protect": protect}
    return changed | {"datasets": datasets, "vary": {}}
