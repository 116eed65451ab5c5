"""Compile inner loops with Numba, cached on disk."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event

from evengraph.digests import source_digest
from evengraph.stopwatch import PAUSES

VECTORISE = {"reassoc", "contract"}
"""Lets sums be vectorised, while NaN and infinity keep their meaning."""

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    # Numba's cache is named after the function, and misses edits to a callee in another file.
    function.__qualname__ += f"_{source_digest(function.__code__.co_filename)[:12]}"
    return cast(F, njit(cache=True, fastmath=VECTORISE, error_model="numpy")(function))


class _PauseWhileCompiling(event.Listener):
    def on_start(self, _: event.Event) -> None:
        PAUSES.begin()

    def on_end(self, _: event.Event) -> None:
        PAUSES.end()


event.register("numba:compiler_lock", _PauseWhileCompiling())
