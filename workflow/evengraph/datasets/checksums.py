"""A job that reads a user's files is named after their checksums, so they must hold still."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from evengraph.datasets.sources import sha256_of
from evengraph.errors import InputError


def checksums(paths: Iterable[str | Path]) -> dict[str, str]:
    """Of those that exist. It is for their reader to say what is missing."""
    return {str(path): sha256_of(Path(path)) for path in paths if Path(path).is_file()}


def check_unchanged(planned: Mapping[str, str]) -> None:
    found = checksums(planned)
    for path, checksum in planned.items():
        if found.get(path) != checksum:
            raise InputError(f"{path} changed while the study was running. Run it again.")
