"""Collect one cell's measurements, turning an undefined one into a null with its reason."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self, SupportsFloat

from evengraph.metrics.rates import Rates
from evengraph.metrics.undefined import Undefined

LISTED_GROUPS = 5


@dataclass(frozen=True)
class Sheet:
    values: list[tuple[str | None, str, float | None, str | None]] = field(default_factory=list)
    """Rows of attribute, metric, value, note."""
    rates: list[tuple[str | None, str, str, float | None, int]] = field(default_factory=list)
    """Rows of attribute, metric, group, value, count."""
    attribute: str | None = None
    suffix: str = ""
    note: str = ""

    def section(self, *, attribute: str | None = None, suffix: str = "", note: str = "") -> Self:
        """Return a writer to the same rows that adds an attribute, a name suffix or a note."""
        attribute = self.attribute if attribute is None else attribute
        notes = _join(self.note, note)
        return replace(self, attribute=attribute, suffix=suffix + self.suffix, note=notes)

    def add(
        self, metric: str, measure: Callable[..., SupportsFloat], *args: Any, note: str = ""
    ) -> float | None:
        try:
            value = float(measure(*args))
        except Undefined as reason:
            self.values.append((self.attribute, metric + self.suffix, None, str(reason)))
            return None
        if not math.isfinite(value):
            raise ArithmeticError(f"{metric} came out as {value}")
        notes = _join(self.note, note) or None
        self.values.append((self.attribute, metric + self.suffix, value, notes))
        return value

    def add_undefined(self, metric: str, reason: str) -> None:
        self.values.append((self.attribute, metric + self.suffix, None, reason))

    def add_rates(self, metric: str, rates: Rates) -> None:
        for group, value, count in zip(rates.names, rates.values, rates.counts, strict=True):
            rate = float(value) if count else None
            self.rates.append((self.attribute, metric + self.suffix, group, rate, int(count)))


def left_out(names: list[str]) -> str:
    """Word the groups that a gap could not include."""
    if not names:
        return ""
    more = f" and {len(names) - LISTED_GROUPS} more" if len(names) > LISTED_GROUPS else ""
    return f"groups left out: {', '.join(names[:LISTED_GROUPS])}{more}"


def _join(*notes: str) -> str:
    return "; ".join(note for note in notes if note)
