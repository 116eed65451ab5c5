import subprocess

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from evengraph.report.summary import write_summary
from evengraph.report.survey.declared import declared_rows
from evengraph.report.survey.method_tables import MARKS, method_frame, method_table
from evengraph.report.survey.printed import printed_table
from evengraph.report.survey.table2 import table2_frame
from evengraph.report.tables import Table, number, write_csv, write_table
from evengraph.report.tradeoff import tradeoff_figure
from evengraph.study.outputs import Outputs
from long_tables import results_of, scores
from samples import METHODS

NASTY = r"[a] | <b>x</b> & 50% $y_1$ \input{z} #~^ *c* _d_ `e`"


def one_method(values, attribute="s"):
    return results_of({"m": scores(values, values)}, attribute=attribute)


def test_users_text_stays_text_in_markdown():
    html = MarkdownIt("commonmark").enable("table").render(Table("c", ["h"], [[NASTY]]).markdown())
    shown = NASTY.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    assert f"<td>{shown}</td>" in html


def test_latex_compiles_with_users_text_and_our_symbols(tmp_path, program):
    table = Table(
        NASTY, ["A ↑", "B → 1"], [[NASTY, "−1 ± 2"], [NASTY, "– ‡ ° ² ✓"]], footnotes=[NASTY]
    )
    write_table(
        pd.DataFrame(), [table], [str(tmp_path / f"t.{kind}") for kind in ("csv", "md", "tex")]
    )
    document = r"\documentclass{article}\usepackage{booktabs,graphicx}"
    document += r"\begin{document}\input{t}\end{document}"
    command = [program("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", document]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_spreadsheets_get_no_formula_and_numbers_stay_numbers(tmp_path):
    text = pd.array(["=1+1", "@x", "-1", "-a", "a=b", None], dtype="string")
    write_csv(pd.DataFrame({"text": text, "value": -0.5}), str(tmp_path / "t.csv"))
    lines = (tmp_path / "t.csv").read_text().splitlines()[1:]
    assert lines == [f"{cell},-0.5" for cell in ("'=1+1", "'@x", "-1", "'-a", "a=b", "")]


def test_numbers_are_formatted():
    assert [number(-0.0001), number(-0.25), number(np.nan), number(12345, ",")] == [
        "0.000",
        "−0.250",
        "–",
        "12,345",
    ]


def test_mean_and_interval_over_seeds():
    row = one_method([0.8, 0.7, 0.9]).summary.iloc[0]
    assert (row["mean"], row["half_width"], row["seeds"]) == pytest.approx(
        (0.8, 0.248414, 3), abs=1e-6
    )


def test_a_mean_over_fewer_seeds_says_so(tmp_path):
    write_summary(one_method([0.8, np.nan, 0.8], NASTY), Outputs(str(tmp_path)))
    assert "| m | 0.800 ± 0.000 (2) |" in (tmp_path / "tables" / "results-d.md").read_text()


def test_table_2_is_within_two_printed_deviations():
    frame = table2_frame().set_index("graph")
    assert list(frame.index) == ["g1", "g2", "g3", "g4", "g5", "g6"]
    printed = frame.dropna(subset="paper_r_mean")
    assert len(printed) == 5
    assert ((printed["r_mean"] - printed["paper_r_mean"]).abs() < 2 * printed["paper_r_std"]).all()


def test_every_printed_tick_of_table_4_is_one_of_ours():
    frame = method_frame(4, declared_rows(METHODS.values()))
    assert list(frame["method"][:15]) == list(printed_table(4)["method"])
    assert frame["note"][15:].eq("Not in the survey.").all()
    for column in MARKS[4]:
        assert frame.loc[frame[f"paper_{column}"].eq(True), column].eq(True).all(), column
    assert "| MONET | ✓ (✗) | ✓ (✗) | ✓ | ✓ | ✓ (✗) |" in method_table(4, frame).markdown()


def test_table_1_differs_from_the_printed_one_only_with_a_note():
    frame = method_frame(1, declared_rows(METHODS.values()))[:15]
    differs = sum(frame[column] != frame[f"paper_{column}"] for column in MARKS[1]) > 0
    assert list(frame.loc[differs, "method"]) == ["UGE", "FLIP"]
    assert frame.loc[differs, "note"].notna().all()


def test_a_plot_marks_a_mean_over_fewer_seeds():
    figure = tradeoff_figure(one_method([0.8, np.nan, 0.8]))
    assert [text.get_text() for text in figure.subfigs[-1].legends[0].get_texts()] == ["m †"]
