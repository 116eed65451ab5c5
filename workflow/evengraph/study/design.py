"""The config keys that say what is run on a dataset, and under which protocol."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from evengraph.config_types import Choices, one_of
from evengraph.study.attribute_keys import AttributeKeys
from evengraph.study.sweep_keys import SweepKeys
from evengraph.tasks.registry import TASKS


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


# Tasks may share options by inheritance, and a subclass must come before its parent.
_OPTIONS = sorted(dict.fromkeys(t.options for t in TASKS.values()), key=lambda c: -len(c.mro()))
TaskOptions: Any = type("TaskOptions", tuple(_OPTIONS), {"__module__": __name__})


class Design(AttributeKeys, SweepKeys, TaskOptions):
    methods: Choices[Annotated[str, BeforeValidator(_method_name)]] = []
    seeds: Choices[Annotated[int, BeforeValidator(_whole_number)]] = Field([0, 1, 2], min_length=1)
    tasks: Choices[Annotated[str, one_of("task", TASKS)]] = Field(["link", "node"], min_length=1)
    top_k: int = Field(10, ge=1)
    permutations: int = Field(19, ge=0, le=9_999)
    device: Literal["cpu", "cuda"] = "cpu"

    @model_validator(mode="before")
    @classmethod
    def _skip_empty_keys(cls, given: Any) -> Any:
        # A key with nothing after it, as left by commenting out its entries, takes its default.
        return {
            k: v
            for k, v in given.items()
            if v is not None or k not in cls.model_fields or k == "data_mirror"
        }

    def why_unused(self, key: str) -> str | None:
        """Say so if the key is an option of none of the tasks that are run."""
        users = [task.id for task in TASKS.values() if key in task.options.model_fields]
        if users and not set(users) & set(self.tasks):
            return f"{key} is an option of the {' or '.join(users)} task, which is not run."
        return None
