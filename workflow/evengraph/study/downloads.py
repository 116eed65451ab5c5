"""Where downloaded files are kept."""

from collections.abc import Iterable
from pathlib import Path

from evengraph.datasets.sources import sources, verify

DOWNLOAD = "results/downloads/{file}"
DOWNLOAD_LOG = "logs/download/{file}.log"


def local_copy(file: str) -> Path:
    return Path(DOWNLOAD.format(file=file))


def checked_files(files: Iterable[str]) -> dict[str, Path]:
    """Verify each copy as it is used: a file is not trusted because it exists."""
    copies = {file: local_copy(file) for file in files}
    for file, path in copies.items():
        verify(sources()[file], path)
    return copies
