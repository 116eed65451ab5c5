"""Where each data file comes from, and whether it can be had. Nothing here uses the network."""

import csv
import hashlib
from dataclasses import dataclass
from pathlib import Path

from evengraph.errors import InputError
from evengraph.locations import RESOURCES


class Unavailable(InputError):
    """A file is not in the mirror and can't be downloaded."""


@dataclass(frozen=True)
class Source:
    name: str
    """`folder/file`, which is also its place in a mirror."""
    sha256: str | None
    url: str | None


def sources() -> dict[str, Source]:
    with (RESOURCES / "sources.tsv").open(encoding="utf-8", newline="") as table:
        return {
            row["name"]: Source(row["name"], row["sha256"] or None, row["url"] or None)
            for row in csv.DictReader(table, delimiter="\t")
        }


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def verify(source: Source, path: Path, origin: str | None = None) -> None:
    """Refuse a file that isn't the pinned one. `origin` names it if `path` is a scratch copy."""
    if source.sha256 is not None and (found := sha256_of(path)) != source.sha256:
        raise InputError(
            f"Wrong checksum for {origin or path}: its SHA-256 is {found}, but that of "
            f"{source.name} is {source.sha256}. Put an unchanged copy in the `data_mirror` "
            f"folder as {source.name}.{_published_at(source)}"
        )


def locate(source: Source, mirror: str | None) -> Path | None:
    """Return the file's path in a local mirror, if it is there."""
    if not mirror or _is_url(mirror):
        return None
    path = Path(mirror).expanduser() / source.name
    return path if path.is_file() else None


def urls_of(source: Source, mirror: str | None) -> list[str]:
    """Return the addresses to download the file from, in the order to try them."""
    mirrored = f"{mirror.rstrip('/')}/{source.name}" if mirror and _is_url(mirror) else None
    return [url for url in (mirrored, source.url) if url]


def require(source: Source, mirror: str | None, download: bool) -> None:
    """Check that the mirror has the right file, or else that a download may be tried."""
    if mirrored := locate(source, mirror):
        verify(source, mirrored)
    elif not urls_of(source, mirror):
        raise unavailable(source, mirror, "it has no public address")
    elif not download:
        raise unavailable(source, mirror, "`download` is false")


def unavailable(source: Source, mirror: str | None, reason: str) -> Unavailable:
    """Build the error that says why a file can't be downloaded and how to supply it."""
    if mirror and not _is_url(mirror):
        fix = f"Put it at {Path(mirror) / source.name}."
    else:
        fix = f"Put it at <folder>/{source.name} and set `data_mirror: <folder>`."
    return Unavailable(
        f"{source.name} is not in a local data mirror, and {reason}. {fix}{_published_at(source)}"
    )


def _is_url(mirror: str) -> bool:
    return mirror.startswith(("http://", "https://"))


def _published_at(source: Source) -> str:
    return f" It is published at {source.url}" if source.url else ""
