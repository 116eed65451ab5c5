"""Run one job's script with all its output in its log, and read back why it failed."""

import errno
import faulthandler
import os
import re
import runpy
import sys
import traceback
from pathlib import Path

from evengraph.errors import EvengraphError
from evengraph.locations import script_file

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
MAKE_ROOM = "Free some space, then run the same command again."
_TIMEOUT = re.compile(r"Timeout \((\d+:\d\d:\d\d)[.\d]*\)!$", re.MULTILINE)


def run_script(name: str, log: str, minutes: float | None) -> None:
    """This takes the process over: call it once, and then exit."""
    Path(log).parent.mkdir(parents=True, exist_ok=True)
    sys.__stderr__ = os.fdopen(os.dup(2), "w")  # type: ignore[misc]
    # By descriptor, to catch compiled libraries and child processes too.
    descriptor = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND, 0o666)
    os.dup2(descriptor, 1)
    os.dup2(descriptor, 2)
    sys.stdout = sys.stderr = os.fdopen(descriptor, "w", buffering=1, encoding="utf-8")
    faulthandler.enable()
    if minutes:
        # Its timer needs no interpreter lock, so it ends compiled code too.
        faulthandler.dump_traceback_later(minutes * 60, exit=True)
    try:
        runpy.run_path(script_file(name))
    except Exception as error:
        if error.__cause__ or not isinstance(error, EvengraphError):
            traceback.print_exc()
        print(f"\nError: {_cause(error)}")
        sys.exit(1)
    finally:
        faulthandler.cancel_dump_traceback_later()


def cause_in(log: str | Path) -> str | None:
    """Why the job failed, or None if its log doesn't say."""
    text = _read(log)
    _, marker, error = text.rpartition("\nError: ")
    if marker:
        return error.strip()
    if elapsed := _TIMEOUT.search(text):
        return f"The job passed its time limit of {elapsed[1]}. Raise `time_limit_minutes`."
    if crash := re.search("^Fatal Python error: (.*)", text, re.MULTILINE):
        return f"The job crashed: {crash[1]}."
    return None


def explain(log: str | Path) -> str:
    silent = "The job was killed, perhaps for want of memory or disk space."
    return f"{cause_in(log) or silent} (log: {log})"


def timed_out(log: str | Path) -> bool:
    return bool(_TIMEOUT.search(_read(log)))


def _read(log: str | Path) -> str:
    return Path(log).read_text(encoding="utf-8", errors="replace") if Path(log).exists() else ""


def _cause(error: Exception) -> str:
    for link in (error, error.__cause__, error.__context__):
        if isinstance(link, OSError) and link.errno in DISK_FULL:
            return f"The disk is full ({os.strerror(link.errno)}). {MAKE_ROOM}"
    return str(error) if isinstance(error, EvengraphError) else f"{type(error).__name__}: {error}"
