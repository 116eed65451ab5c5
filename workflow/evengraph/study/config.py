"""The study's config: every key, its type and its default."""

import os
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from evengraph.config_types import Choices, Entries, Id, one_of
from evengraph.datasets.custom.spec import CustomDataset
from evengraph.errors import InputError, unknown
from evengraph.settings import Settings
from evengraph.study.design import Design

RESERVED_NAMES = ("cache", "downloads", "figures", "partial", "report", "tables")


def _for_all_datasets(given: Any) -> Any:
    return {"*": given} if isinstance(given, str | list) else given


class Variant(Settings):
    base: str
    params: Entries = {}


class Study(Design):
    name: Id | None = None
    datasets: Choices[str] = []
    per_dataset: dict[str, Entries] = {}
    vary: dict[str, Entries] = {}
    protect: Annotated[dict[str, Choices[str]], BeforeValidator(_for_all_datasets)] = {}
    """By dataset, with `*` for all. An attribute or a list on its own means `*`."""

    tables: Choices[Annotated[int, one_of("table", (1, 2, 3, 4))]] = []
    figures: Choices[Annotated[int, one_of("figure", (3, 7))]] = []
    published: bool = False

    data_mirror: str | None = Field(default_factory=lambda: os.getenv("EVENGRAPH_DATA") or None)
    download: bool = True
    custom_datasets: dict[Id, CustomDataset] = {}
    dataset_variants: dict[Id, Variant] = {}
    variants: dict[Id, Variant] = {}
    plugins: Choices[str] = []
    time_limit_minutes: float = Field(1_440, gt=0, le=1_000_000)

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.name and self.name.lower() in RESERVED_NAMES:
            raise ValueError(f"name can't be any of {', '.join(RESERVED_NAMES)}.")
        if self.methods and not self.datasets:
            raise ValueError("No datasets are listed. `evengraph list` shows the choices.")
        if not (self.datasets or self.tables or self.figures):
            raise ValueError("Nothing is asked for. List datasets and methods, or tables.")
        for dataset in self.protect.keys() - {"*", *self.datasets}:
            raise ValueError(f"protect: {unknown('dataset', dataset, self.datasets)}")
        # A variant that is defined but not listed may keep its entry.
        known = [*self.datasets, *self.dataset_variants]
        for dataset in self.per_dataset.keys() - set(known):
            raise ValueError(f"per_dataset: {unknown('dataset', dataset, known)}")
        return self

    @cached_property
    def designs(self) -> dict[str, Design]:
        """By dataset: the study's keys, with those under `per_dataset` in their place."""
        return {dataset: self._design(dataset) for dataset in self.datasets}

    def _design(self, dataset: str) -> Design:
        own, where = self.per_dataset.get(dataset, {}), f"per_dataset.{dataset}"
        shared = self.model_dump(include=self.model_fields_set & Design.model_fields.keys())
        # An empty key takes the study's value, unless empty is how the key is switched off.
        empty = {key for key, field in Design.model_fields.items() if field.default is not None}
        own = {key: value for key, value in own.items() if value is not None or key not in empty}
        design = Design.parse(shared | own, where)
        if not design.methods:
            raise InputError(
                f"No methods are listed for {dataset}. `evengraph list` shows the choices."
            )
        for reason in filter(None, map(design.why_unused, own)):
            raise InputError(f"{where}: {reason}")
        return design
