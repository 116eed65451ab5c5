"""Time a fit without the imports and the compilation that happen inside it."""

import builtins
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class _Pauses:
    """The time spent in pauses, which may nest."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._depth = 0

    def begin(self) -> None:
        self._depth += 1
        if self._depth == 1:
            self.seconds -= time.perf_counter()

    def end(self) -> None:
        self._depth -= 1
        if self._depth == 0:
            self.seconds += time.perf_counter()


PAUSES = _Pauses()


class Stopwatch:
    def __init__(self) -> None:
        self.seconds = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        real_import = builtins.__import__

        def paused_import(*args: Any, **kwargs: Any) -> Any:
            PAUSES.begin()
            try:
                return real_import(*args, **kwargs)
            finally:
                PAUSES.end()

        builtins.__import__ = paused_import
        start = time.perf_counter() - PAUSES.seconds
        try:
            yield
        finally:
            self.seconds += time.perf_counter() - PAUSES.seconds - start
            builtins.__import__ = real_import
