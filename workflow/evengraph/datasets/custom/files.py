"""Open users' files, and turn the ways that can fail into messages."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from evengraph.datasets.custom.limits import LIMITS, check_size
from evengraph.errors import InputError


def format_of(path: str) -> str:
    """Return the extension that names the format: `.csv` for `edges.CSV.gz`."""
    return Path(path.lower().removesuffix(".gz")).suffix


@contextmanager
def reading(path: str, kind: str) -> Iterator[None]:
    """Blame the file for a parser's failure. Parsers raise nearly any type on a damaged one."""
    try:
        yield
    except (InputError, MemoryError, ImportError):
        raise
    except Exception as error:
        raise InputError(f"{path} can't be read as {kind}: {error}. Export it again.") from error


def read_bytes(path: str) -> bytes:
    try:
        check_size(path, Path(path).stat().st_size, "bytes, unpacked")
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(
            f"Can't open {path}: {error.strerror}. Check the path. "
            f"A relative one starts from {Path.cwd()}."
        ) from None
    if path.lower().endswith(".gz"):
        with reading(path, "gzip"), gzip.open(path) as file:
            data = file.read(LIMITS["bytes, unpacked"] + 1)
        check_size(path, len(data), "bytes, unpacked")
    return data


def read_text(path: str) -> str:
    """Return the text of a UTF-8 file, with every line ending as a newline."""
    try:
        text = read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8 "
            "('CSV UTF-8' in a spreadsheet), or give it the extension of its format."
        ) from None
    if "\0" in text:
        raise InputError(f"{path} has NUL characters, which no table has. Save it as UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
