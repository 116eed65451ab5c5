"""The results tables as they were written, laid out for a terminal."""

import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

MOST_LINES = 60
_TABLE = re.compile(r"^(.+)\n\n((?:\|.*\n)+)\n?((?:- .*\n)*)", re.MULTILINE)
_MARKED = re.compile(r"^- ([†‡].*)", re.MULTILINE)


def headline(markdown_files: Iterable[str]) -> str:
    """The first tables that fit on a screen."""
    texts = (Path(path).read_text(encoding="utf-8") for path in markdown_files)
    tables = [match for text in texts for match in _TABLE.findall(text)]
    lines: list[str] = []
    for shown, (caption, body, notes) in enumerate(tables):
        more = ["", *_lay_out(caption, body), *map(_plain, _MARKED.findall(notes))]
        if lines and len(lines) + len(more) > MOST_LINES:
            lines += ["", f"The report has {len(tables) - shown} more of these tables."]
            break
        lines += more
    return "\n".join([*lines, ""])


def _lay_out(caption: str, body: str) -> list[str]:
    header, _, *rows = ([*map(_plain, line[2:-2].split(" | "))] for line in body.splitlines())
    lines = list(_aligned([header, *rows]))
    if len(lines[0]) > shutil.get_terminal_size().columns:
        caption = caption.replace("Mean ± 95% t interval", "Mean")
        means = [[re.sub(r" ± \S+", "", cell) for cell in row] for row in rows]
        lines = list(_aligned([header, *means]))
    return [_plain(caption), *lines]


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])


def _plain(markdown: str) -> str:
    return re.sub(r"\\(.)", r"\1", markdown)
