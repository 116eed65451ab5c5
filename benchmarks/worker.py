"""Call one function in a fresh process, and report its result, timed seconds and peak memory.

It needs only the standard library, so that it runs beside any peer's packages.
"""

import pickle
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

_laps: list[float] = []


@contextmanager
def timed() -> Iterator[None]:
    """Mark the part that counts. Of several laps the fastest does, so the first may warm up."""
    start = time.process_time()
    yield
    _laps.append(time.process_time() - start)


def laps(work: Callable[[], Any], most: int = 5, enough_seconds: float = 3) -> Any:
    """Time short work several times."""
    while len(_laps) < 2 or (len(_laps) < most and sum(_laps) < enough_seconds):
        with timed():
            result = work()
    return result


def answer(request: str) -> None:
    (function, calls), outcomes = pickle.loads(Path(request).read_bytes()), []
    for arguments in calls:
        _laps.clear()
        result = function(*arguments)
        # Not getrusage, whose peak starts from the parent's.
        peak = re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0]
        outcomes.append((result, min(_laps), int(peak) / 2**10))
    Path(request).write_bytes(pickle.dumps(outcomes))


if __name__ == "__main__":
    import worker  # The functions record their laps in this copy of the module.

    worker.answer(sys.argv[1])
