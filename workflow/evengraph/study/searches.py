"""The settings that a sweep tries for one method."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any, get_args

from evengraph.errors import InputError, unknown
from evengraph.methods.declaration import Span
from evengraph.randomness import stream
from evengraph.study.chains import Chain, Step
from evengraph.study.sweep_keys import Range, Sweep

DRAWS_PER_TRIAL = 30
"""Repeated draws are skipped, and a narrow range of whole numbers may have too few values."""
ANY_DIM = Span(8, 128, log=True)


@dataclass(frozen=True)
class Axis:
    name: str
    step: Step
    parameter: str
    values: list[Any] | Span

    def at(self, share: float) -> Any:
        """The value that share of the way along."""
        span = self.values
        if isinstance(span, list):
            return span[int(share * len(span))]
        if span.log:
            value = span.low * (span.high / span.low) ** share
        else:
            value = span.low + (span.high - span.low) * share
        field = self.step.method.params.model_fields[self.parameter]
        if int in (field.annotation, *get_args(field.annotation)):
            unit = math.prod(getattr(limit, "multiple_of", 1) for limit in field.metadata)
            return unit * round(value / unit)
        # Short enough to read in a trial's name, and yet fine enough for a narrow range.
        scale = min(abs(value), span.high - span.low) if span.log else span.high - span.low
        return float(min(max(round(value, 2 - math.floor(math.log10(scale))), span.low), span.high))


@dataclass(frozen=True)
class Search:
    chain: Chain
    axes: list[Axis]

    @classmethod
    def of(cls, chain: Chain, sweep: Sweep, *, is_base: bool) -> "Search":
        """The config's own search, or else the strength, or else the dimension."""
        own = sweep.search.get(chain.name)
        axes = [] if own is not None or is_base else list(_strengths(chain))
        shared = {k: v for k, v in sweep.search.get("*", {}).items() if steps_with(chain, k)}
        for method, entries in (("*", shared), (chain.name, own or {})):
            axes += [_axis(chain, k, v, f"sweep.search.{method}") for k, v in entries.items()]
        axes = list({(axis.step.method.id, axis.parameter): axis for axis in axes}.values())
        return cls(chain, axes if axes or own is not None else list(_dimension(chain)))

    @property
    def grid_size(self) -> int | None:
        """None if any parameter has a range."""
        lists = [axis.values for axis in self.axes if isinstance(axis.values, list)]
        return math.prod(map(len, lists)) if len(lists) == len(self.axes) else None

    def trials(self, budget: int, seed: int) -> dict[str, Chain]:
        """By the text of their settings."""
        trials: dict[str, Chain] = {}
        for values in self._candidates(budget, seed):
            pairs = list(zip(self.axes, values, strict=True))
            text = ", ".join(f"{axis.name}={_text(value)}" for axis, value in pairs)
            if text not in trials:
                trials[text] = self._trial(text, pairs)
            if len(trials) == budget:
                break
        return trials

    def _candidates(self, budget: int, seed: int) -> Iterator[tuple[Any, ...]]:
        lists = [axis.values for axis in self.axes if isinstance(axis.values, list)]
        if self.grid_size and self.grid_size <= budget:
            return product(*lists)
        if len(self.axes) == 1 and not lists:
            return ((self.axes[0].at(i / (budget - 1)),) for i in range(budget))
        # A stream for each parameter: methods get the same draws, and more trials keep the first.
        streams = [stream(seed, f"sweep of {axis.name}") for axis in self.axes]
        columns = [
            map(axis.at, iter(rng.random, None))
            for axis, rng in zip(self.axes, streams, strict=True)
        ]
        return islice(zip(*columns, strict=True), DRAWS_PER_TRIAL * budget)

    def _trial(self, text: str, values: list[tuple[Axis, Any]]) -> Chain:
        chain = self.chain

        def changed(step: Step) -> Step:
            own = {axis.parameter: value for axis, value in values if axis.step is step}
            return step.with_params(own, f"sweep of {chain.name}")

        return replace(
            chain,
            name=f"{chain.name}[{text}]",
            repair=chain.repair and changed(chain.repair),
            embedder=changed(chain.embedder),
            post=chain.post and changed(chain.post),
        )


def steps_with(chain: Chain, key: str) -> list[Step]:
    """A key is a parameter's name, or `method.parameter`."""
    method, _, parameter = key.rpartition(".")
    return [
        step
        for step in chain.steps
        if parameter in step.method.params.model_fields and method in ("", step.method.id)
    ]


def _axis(chain: Chain, key: str, given: Any, where: str) -> Axis:
    steps = steps_with(chain, key)
    if not steps:
        choices = [name for step in chain.steps for name in step.method.params.model_fields]
        raise InputError(f"{where}: {unknown('parameter', key, choices)}")
    if len(steps) > 1:
        raise InputError(
            f"{where}: two steps of {chain.name} have {key!r}. Write {steps[0].method.id}.{key}."
        )
    values: list[Any] | Span
    if isinstance(given, Mapping):
        values = Span(**Range.parse(given, f"{where}.{key}").model_dump())
    elif isinstance(given, list) and given:
        values = list({_text(value): value for value in given}.values())
    else:
        raise InputError(
            f"{where}.{key}: Give a list of values, or a range as in {{low: 0.1, high: 1}}."
        )
    return Axis(key, steps[0], key.rpartition(".")[2], values)


def _strengths(chain: Chain) -> Iterator[Axis]:
    for step in chain.steps:
        method = step.method
        if method.strength is None:
            continue
        if method.strength_span is None:
            raise InputError(
                f"sweep: {method.id} declares no strength_span. Give its values under "
                f"sweep.search.{chain.name}.{method.strength}."
            )
        shared = len(steps_with(chain, method.strength)) > 1
        name = f"{method.id}." * shared + method.strength
        yield Axis(name, step, method.strength, method.strength_span)


def _dimension(chain: Chain) -> Iterator[Axis]:
    """So that a method with no strength gets as many tries as the others."""
    if "dim" in chain.embedder.method.params.model_fields:
        dim = chain.embedder.params.model_dump()["dim"]
        span = Span(math.ceil(dim / 2), 2 * dim, log=True) if dim else ANY_DIM
        yield Axis("dim", chain.embedder, "dim", span)


def _text(value: Any) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)
