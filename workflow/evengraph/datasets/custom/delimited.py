"""Split text into rows of cells: CSV in its dialects, TSV and whitespace lists."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from evengraph.datasets.custom.files import format_of, read_text
from evengraph.datasets.custom.limits import check_size
from evengraph.errors import InputError

Rows = dict[int, tuple[str, ...]]
"""The stripped cells of each row that has any, by line number."""

SEPARATORS = "\t;,|"  # On a tie the earlier wins, since commas may be decimal marks.
SAMPLE_LINES = 200
_PREAMBLE = re.compile(r'\s*([#%]+( .*)?|"?sep=(?P<separator>[\t;,|])"?[\t;,]*)?')


def read_delimited(path: str) -> tuple[Rows, str, int]:
    """Return the rows, the separator and the number of comment lines."""
    text = read_text(path)
    check_size(path, text.count("\n"), "rows")
    lines = text.split("\n")
    comments, separator = 0, None
    for position, line in enumerate(lines):
        if not (preamble := _PREAMBLE.fullmatch(line)):
            break
        separator = preamble["separator"] or separator
        comments += _is_comment(line)
        lines[position] = ""
    separator = separator or _find_separator(path, lines)
    check_size(path, text.count(separator), "cells")
    for position, line in enumerate(lines):
        # Between other separators, a leading # can belong to an id such as a hashtag.
        if _is_comment(line) and (separator == " " or separator not in line):
            comments += 1
            lines[position] = ""
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    return dict(_split(path, lines, separator)), separator, comments


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "%"))


def _find_separator(path: str, lines: Iterable[str]) -> str:
    """Choose the separator that splits most lines evenly, or whitespace if none splits half."""
    sample = list(islice((line for line in lines if line.strip()), SAMPLE_LINES))
    bare = re.sub(r'"[^"]*"', "", "\n".join(sample)).split("\n")
    counts = {
        mark: Counter(line.count(mark) for line in bare if mark in line) for mark in SEPARATORS
    }
    best = max(SEPARATORS, key=lambda mark: max(counts[mark].values(), default=0))
    if 2 * counts[best].total() < len(bare):
        return " "
    spaced = all(len(line.split(",")[0].split()) > 2 for line in bare)
    if best == "," and spaced and format_of(path) != ".csv":
        raise InputError(
            f"{path}: either commas or spaces could separate the columns of {sample[-1]!r}. "
            "For commas, end the file's name in .csv. Otherwise separate them with tabs."
        )
    return best


def _split(path: str, lines: list[str], separator: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if any(cells := tuple(map(str.strip, row))):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}, line {line}: a quote is not closed properly, or a cell is too long "
            f"({error}). Put such a cell in quotes, and double the quotes inside it."
        ) from None
