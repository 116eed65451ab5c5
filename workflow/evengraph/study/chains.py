"""Turn a name in `methods`, such as `fairot+small`, into steps with their parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from evengraph.discovery import Declared
from evengraph.errors import InputError, unknown
from evengraph.methods.declaration import Method
from evengraph.settings import Settings
from evengraph.study.config import Variant

EMBEDDERS = ("fair", "plain", "control")


@dataclass(frozen=True)
class Step:
    method: Method[Any]
    source: str
    params: Settings

    @property
    def identity(self) -> tuple[str, str]:
        """Equal for two steps that do the same, whatever the config calls them."""
        return self.method.id, self.params.model_dump_json()

    @property
    def embeds(self) -> bool:
        return self.method.embeds(self.params)

    def with_params(self, changes: Mapping[str, Any], where: str) -> "Step":
        params = self.method.params.parse(self.params.model_dump() | dict(changes), where)
        return Step(self.method, self.source, params)


@dataclass(frozen=True)
class Chain:
    name: str
    repair: Step | None
    embedder: Step
    post: Step | None
    pictured: bool = True
    """Whether the page draws its embedding. Of a sweep's trials, one for each method is drawn."""

    @property
    def steps(self) -> list[Step]:
        return [step for step in (self.repair, self.embedder, self.post) if step]

    @property
    def is_control(self) -> bool:
        """With a repair or a post-processing, a control is the base of a fair method."""
        return len(self.steps) == 1 and self.embedder.method.kind == "control"

    @property
    def identity(self) -> tuple[tuple[str, str], ...]:
        return tuple(step.identity for step in self.steps)


class Chains:
    def __init__(
        self, methods: Mapping[str, Declared[Method[Any]]], variants: Mapping[str, Variant]
    ) -> None:
        self._methods, self.variants = methods, variants
        for name in variants:
            if name in methods:
                raise InputError(f"variants: {name!r} is a method already. Choose another name.")
            self.steps(name)

    def resolve(self, name: str) -> Chain:
        steps = self.steps(name)
        repair = steps.pop(0) if steps[0].method.kind == "repair" else None
        post = steps.pop() if steps and steps[-1].method.kind.startswith("post") else None
        if not steps:
            example = f"{repair.method.id}+node2vec" if repair else f"node2vec+{name}"
            raise InputError(
                f"methods: {name!r} has no embedder. Add an embedder, as in {example}."
            )
        if len(steps) > 1 or steps[0].method.kind not in EMBEDDERS:
            raise InputError(f"methods: {name!r} must have the form [repair+]embedder[+post].")
        if post and post.method.kind == "post-embedding" and not steps[0].embeds:
            raise InputError(
                f"methods: in {name!r}, {steps[0].method.id} gives no embedding to adjust."
            )
        return Chain(name, repair, steps[0], post)

    def steps(self, name: str, within: tuple[str, ...] = ()) -> list[Step]:
        if "+" in name:
            return [step for part in name.split("+") for step in self.steps(part.strip(), within)]
        if name in self._methods:
            declared = self._methods[name]
            return [Step(declared.value, declared.source, declared.value.params())]
        if name not in self.variants:
            raise InputError(unknown("method", name, [*self._methods, *self.variants]))
        if name in within:
            raise InputError(f"variants: {name!r} is its own base.")
        variant = self.variants[name]
        return _with_params(self.steps(variant.base, (*within, name)), variant.params, name)


def _with_params(steps: list[Step], params: Mapping[str, Any], variant: str) -> list[Step]:
    """Hand each parameter to the one step of the chain that has it."""
    where = f"variants.{variant}"
    choices = [key for step in steps for key in step.method.params.model_fields]
    for key in params:
        if key not in choices:
            raise InputError(f"{where}: {unknown('parameter', key, choices)}")
        if choices.count(key) > 1:
            raise InputError(
                f"{where}: two steps have {key!r}. Make a variant of each; chain those."
            )
    changed = []
    for step in steps:
        own = {key: params[key] for key in params if key in step.method.params.model_fields}
        changed.append(step.with_params(own, where))
    return changed
