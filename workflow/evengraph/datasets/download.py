"""Bring one data file from the mirror or the network."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch

from evengraph.datasets.sources import (
    Source,
    locate,
    require,
    sha256_of,
    unavailable,
    urls_of,
    verify,
)
from evengraph.storage import SCRATCH, atomic

RETRIES = 2
TIMEOUT_SECONDS = 30
"""The longest silence from a server, not the longest download."""


def fetch(source: Source, target: Path, mirror: str | None, download: bool) -> None:
    """Write the checked file to `target`, which a failure leaves as it was.

    Where no checksum is known, the one seen goes to `<target>.sha256`.
    """
    require(source, mirror, download)
    # Downloads wait beside the target, since /tmp is small on many cluster nodes.
    with atomic(target) as scratch, TemporaryDirectory(prefix=SCRATCH, dir=target.parent) as folder:
        shutil.copyfile(locate(source, mirror) or _download(source, mirror, folder), scratch)
    if source.sha256 is None:
        with atomic(f"{target}.sha256") as record:
            record.write_text(f"{sha256_of(target)}\n")


def _download(source: Source, mirror: str | None, folder: str) -> Path:
    downloader = pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT_SECONDS, chunk_size=2**16)
    failures = []
    for url in urls_of(source, mirror):
        # Pooch gets no checksum: it would report a wrong file like any other failed download.
        client = pooch.create(
            folder,
            base_url="",
            registry={source.name: None},
            urls={source.name: url},
            retry_if_failed=RETRIES,
        )
        try:
            path = Path(client.fetch(source.name, downloader=downloader))
        except OSError as error:  # Which the errors of Requests are too.
            # One that has a number is this machine's own, such as a full disk.
            if error.errno:
                raise
            failures.append(f"{url} ({_cause(error)})")
        else:
            verify(source, path, origin=url)
            return path
    raise unavailable(source, mirror, f"the download failed from {' and from '.join(failures)}")


def _cause(error: OSError) -> str:
    """Shorten the errors of Requests, which quote every layer beneath them."""
    response = getattr(error, "response", None)
    if response is not None:
        return f"HTTP {response.status_code}"
    return f"no connection, or it broke off: {type(error).__name__}"
