"""Write tables as CSV, Markdown and LaTeX. Users' text stays text in each."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from evengraph.storage import atomic, write_text

MISSING = "–"
FORMULA = re.compile(r"^(?![+-]?\d*\.?\d+$)(?=[=+\-@\t\r])")
LATEX = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
    | {"±": r"$\pm$", "–": "--", "−": "$-$", "↑": r"$\uparrow$", "↓": r"$\downarrow$"}
    | {"→": r"$\rightarrow$", "†": r"$\dagger$", "✓": r"$\surd$", "✗": r"$\times$", "\n": " "}
    | {"‡": r"$\ddagger$", "°": r"$^\circ$", "²": r"$^2$"}
)


@dataclass(frozen=True)
class Table:
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1
    """These first columns are aligned left, and the rest right."""
    footnotes: Sequence[str] = ()

    def markdown(self) -> str:
        rule = ["---" if i < self.text_columns else "--:" for i in range(len(self.header))]
        header, *rows = ([markdown_text(cell) for cell in row] for row in (self.header, *self.rows))
        lines = [f"| {' | '.join(row)} |" for row in (header, rule, *rows)]
        notes = "".join(f"- {markdown_text(note)}\n" for note in self.footnotes)
        return "\n".join([markdown_text(self.caption), "", *lines, "", notes])

    def latex(self) -> str:
        header, *rows = (
            " & ".join(cell.translate(LATEX) for cell in row) + r" \\"
            for row in (self.header, *self.rows)
        )
        columns = ("l" * self.text_columns).ljust(len(self.header), "r")
        notes = [rf"\par {note.translate(LATEX)}" for note in self.footnotes]
        return "\n".join(
            [
                r"\begin{table}[htbp]",
                r"\centering",
                rf"\caption{{{self.caption.translate(LATEX)}}}",
                r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
                rf"\begin{{tabular}}{{{columns}}}",
                *(r"\toprule", header, r"\midrule", *rows, r"\bottomrule"),
                r"\end{tabular}}",
                *([r"\par\smallskip\raggedright\scriptsize", *notes] if notes else []),
                r"\end{table}",
                "",
            ]
        )


def write_table(frame: pd.DataFrame, tables: Sequence[Table], paths: Iterable[str]) -> None:
    """Write the frame's full numbers as CSV, and the tables as Markdown and LaTeX."""
    by_suffix = {Path(path).suffix: path for path in paths}
    write_csv(frame, by_suffix[".csv"])
    packages = "% Needs \\usepackage{booktabs,graphicx}.\n"
    text = "\n".join(table.markdown() for table in tables)
    write_text(text or "No results fit this table.\n", by_suffix[".md"])
    write_text(packages + "\n".join(table.latex() for table in tables), by_suffix[".tex"])


def write_csv(frame: pd.DataFrame, path: str) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    with atomic(path) as scratch:
        frame.replace(FORMULA, "'", regex=True).to_csv(scratch, index=False)


def number(value: float | None, form: str = ".3f") -> str:
    if value is None or pd.isna(value):
        return MISSING
    return format(value, form if form == "," else f"z{form}").replace("-", "−")


def markdown_text(text: str) -> str:
    # An underscore inside a word is plain text already.
    return re.sub(r"[\\`*|<>\[\]&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))
