"""Where data files are kept, and which version of each a study uses."""

from collections.abc import Iterable
from pathlib import Path

from evengraph.datasets.sources import locate, sha256_of, sources, verify

DOWNLOAD = "results/downloads/{file}"
DOWNLOAD_LOG = "logs/download/{file}.log"
UNSEEN = "as downloaded"


def local_copy(file: str) -> Path:
    return Path(DOWNLOAD.format(file=file))


def file_version(file: str, mirror: str | None) -> str:
    """The pinned checksum. For want of one, that of the mirror's copy, or else what was kept."""
    source = sources()[file]
    if source.sha256:
        return source.sha256
    if mirrored := locate(source, mirror):
        return sha256_of(mirrored)
    return _kept_version(file) or UNSEEN


def obtain(file: str, version: str, mirror: str | None, download: bool) -> None:
    """Fetch the file, unless that version of it is here."""
    from evengraph.datasets.download import fetch

    if _kept_version(file) != version:
        fetch(sources()[file], local_copy(file), mirror, download)
        _version_record(file).write_text(version)


def checked_files(files: Iterable[str]) -> dict[str, Path]:
    """Verify each copy as it is used: a file is not trusted because it exists."""
    copies = {file: local_copy(file) for file in files}
    for file, path in copies.items():
        verify(sources()[file], path)
    return copies


def _version_record(file: str) -> Path:
    return local_copy(f"{file}.version")


def _kept_version(file: str) -> str | None:
    record = _version_record(file)
    return record.read_text() if record.exists() and local_copy(file).exists() else None
