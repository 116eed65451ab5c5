"""The study's config: every key, its type and its default."""

import math
import os
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from evengraph.datasets.custom.spec import CustomDataset
from evengraph.errors import unknown
from evengraph.methods.declaration import ALL_TASKS
from evengraph.settings import Settings

T = TypeVar("T")

RESERVED_NAMES = ("cache", "downloads", "figures", "partial", "report", "tables")
SAMPLERS = ("uniform", "degree", "hard", "matched")


def _as_list(value: Any) -> Any:
    if isinstance(value, str) and "," in value:
        raise ValueError(f"Write a list in brackets: [{value}].")
    return [value] if isinstance(value, str | int) else value


def _whole_number(value: Any) -> Any:
    if isinstance(value, bool) or not str(value).isdigit():
        raise ValueError(f"{value!r} is not a seed. List whole numbers, as in [0, 1, 2].")
    return value


def _method_name(value: Any) -> Any:
    if isinstance(value, dict):
        raise ValueError(
            "Parameters go under `variants`, as in `small: {base: line, params: {dim: 8}}`."
        )
    return value


def _parts(*names: str) -> BeforeValidator:
    def check(value: Any) -> Any:
        if not isinstance(value, list | tuple) or len(value) != len(names):
            raise ValueError(f"List {len(names)} shares: {', '.join(names)}.")
        return value

    return BeforeValidator(check)


def _one_of(kind: str, choices: tuple[Any, ...]) -> AfterValidator:
    def check(value: Any) -> Any:
        if value not in choices:
            raise ValueError(unknown(kind, str(value), map(str, choices)))
        return value

    return AfterValidator(check)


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
EdgeShares = Annotated[
    tuple[Share, Share, Share, Share], _parts("embedder", "classifier", "validation", "test")
]
LabelShares = Annotated[tuple[Share, Share, Share], _parts("training", "validation", "test")]


class Variant(Settings):
    base: str
    params: Annotated[dict[str, Any], BeforeValidator(lambda given: given or {})] = {}


class Study(Settings):
    name: Id | None = None
    datasets: Choices[str] = []
    methods: Choices[Annotated[str, BeforeValidator(_method_name)]] = []
    seeds: Choices[Annotated[int, BeforeValidator(_whole_number), Field(ge=0)]] = Field(
        [0, 1, 2], min_length=1
    )
    tasks: Choices[Annotated[str, _one_of("task", ALL_TASKS)]] = Field(
        ["link", "node"], min_length=1
    )
    protect: dict[str, Choices[str]] = {}
    """By dataset, with `*` for all. An attribute or a list on its own means `*`."""

    tables: Choices[Annotated[int, _one_of("table", (1, 2, 3, 4))]] = []
    figures: Choices[Annotated[int, _one_of("figure", (3, 7))]] = []

    data_mirror: str | None = Field(default_factory=lambda: os.getenv("EVENGRAPH_DATA") or None)
    download: bool = True
    custom_datasets: dict[Id, CustomDataset] = {}
    dataset_variants: dict[Id, Variant] = {}
    variants: dict[Id, Variant] = {}
    plugins: Choices[str] = []

    edge_split: EdgeShares = (0.7, 0.1, 0.1, 0.1)
    label_split: LabelShares = (0.5, 0.25, 0.25)
    samplers: Choices[Annotated[str, _one_of("sampler", SAMPLERS)]] = list(SAMPLERS)
    top_k: int = Field(10, ge=1)
    clusters: int = Field(10, ge=2)
    permutations: int = Field(19, ge=0, le=9_999)

    @model_validator(mode="before")
    @classmethod
    def _fill_short_forms(cls, given: Any) -> Any:
        # A key with nothing after it, as left by commenting out its entries, takes its default.
        given = {
            k: v
            for k, v in given.items()
            if v is not None or k not in cls.model_fields or k == "data_mirror"
        }
        if isinstance(given.get("protect"), str | list):
            given["protect"] = {"*": given["protect"]}
        return given

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.name and self.name.lower() in RESERVED_NAMES:
            raise ValueError(f"name can't be any of {', '.join(RESERVED_NAMES)}.")
        for key, shares in {"edge_split": self.edge_split, "label_split": self.label_split}.items():
            if not math.isclose(sum(shares), 1):
                raise ValueError(f"{key} must sum to 1, but sums to {sum(shares):g}.")
        if bool(self.datasets) != bool(self.methods):
            lacking = "methods" if self.datasets else "datasets"
            raise ValueError(f"No {lacking} are listed. `evengraph list` shows the choices.")
        if not (self.datasets or self.tables or self.figures):
            raise ValueError("Nothing is asked for. List datasets and methods, or tables.")
        for dataset in self.protect.keys() - {"*", *self.datasets}:
            raise ValueError(f"protect: {unknown('dataset', dataset, self.datasets)}")
        return self
