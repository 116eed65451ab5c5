"""Clear up after a run that was killed."""

import base64
import shutil
from contextlib import suppress
from pathlib import Path

from evengraph.storage import SCRATCH
from evengraph.study.jobs import CACHE

CACHE_FOLDER = CACHE.partition("{")[0]


def trust_cached_files() -> None:
    """Keep Snakemake from redoing a job that finished after Snakemake itself was killed.

    A cached file appears whole or not at all, so its mark of being incomplete is always wrong.
    """
    # Marks are named by the path in Base64, which takes three bytes at a time.
    folder = CACHE_FOLDER.encode()
    start = base64.urlsafe_b64encode(folder[: len(folder) // 3 * 3]).decode()
    for mark in Path(".snakemake/incomplete").glob(f"*{start}*"):
        _remove(mark)


def remove_scratch(untouched_since: float) -> None:
    """The time spares what another study in this folder is writing."""
    folders = {Path("results"), Path(CACHE_FOLDER)}
    for path in {path for folder in folders for path in folder.rglob(f"{SCRATCH}*")}:
        with suppress(FileNotFoundError):
            if max(part.stat().st_mtime for part in [path, *path.glob("*")]) < untouched_since:
                _remove(path)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)
