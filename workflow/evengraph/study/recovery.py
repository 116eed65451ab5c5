"""Clear up after a run that was killed."""

import base64
import shutil
from contextlib import suppress
from pathlib import Path

from evengraph.storage import SCRATCH
from evengraph.study.jobs import CACHE


def trust_cached_files() -> None:
    """Keep Snakemake from redoing a job that finished after Snakemake itself was killed.

    A cached file appears whole or not at all, so its mark of being incomplete is always wrong.
    """
    # Marks are named by the path in Base64, in which 12 bytes are the first 16 characters.
    start = base64.urlsafe_b64encode(CACHE[:12].encode()).decode()
    for mark in Path(".snakemake/incomplete").glob(f"*{start}*"):
        _remove(mark)


def remove_scratch(untouched_since: float) -> None:
    """The time spares what another study in this folder is writing."""
    for path in list(Path("results").rglob(f"{SCRATCH}*")):
        with suppress(FileNotFoundError):
            if max(part.stat().st_mtime for part in [path, *path.glob("*")]) < untouched_since:
                _remove(path)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)
