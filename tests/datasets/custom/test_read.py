import csv
import gzip
import io

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evengraph.datasets.custom.limits import LIMITS
from evengraph.datasets.custom.numbers import read_numbers
from evengraph.datasets.custom.read import read_table
from evengraph.errors import InputError

CLEAN = "id,region,age\n007,NA,30\n7,EU,41\n"
ROWS = [["007", "NA", "30"], ["7", "EU", "41"]]


def read(folder, content, name="t.csv"):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_table(str(folder / name), ["region"])


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace(",", mark) for mark in (",", ";", "\t", "|", " , ", "  ")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", "\n  \n,,\n", ",\n")),
        "\ufeff" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Staff,,\n\n" + CLEAN,
        "Staff, spring; draft\n" + CLEAN,
        "Details,,Values\n" + CLEAN,
        '# Exported, "today\n' + CLEAN + "# end\n",
        '"ID "," Region","AGE"\n"007","NA","30"\n"7","EU","41"',
        ",id,region,age\n,007,NA,30\n,7,EU,41\n",
        "% konect\nid region\tage\n#note\n 007 NA 30 \n7 EU 41\n",
    ],
)
def test_dialects_give_the_clean_table(tmp_path, text):
    table = read(tmp_path, text)
    assert table.cells[:, :3].tolist() == ROWS
    assert table.column("region").text.tolist() == ["NA", "EU"]


def test_gzip(tmp_path):
    assert read(tmp_path, gzip.compress(CLEAN.encode()), "t.CSV.gz").cells.tolist() == ROWS


def test_a_hashtag_is_an_id_in_csv(tmp_path):
    assert read(tmp_path, "#a,#b\n#b,#c\n").cells.tolist() == [["#b", "#c"]]


def test_workbook_with_a_title_and_a_margin(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Staff"], [], ["id", "region", "age"], ["007", "NA", 30], [7, "EU", 41.0]):
        book.active.append([None, *row])
    book.create_sheet("other")
    book.save(tmp_path / "t.xlsx")
    table = read_table(str(tmp_path / "t.xlsx"))
    assert (table.cells.tolist(), table.lines.tolist()) == (ROWS, [4, 5])
    assert "Only the first sheet" in table.notes[0]


def test_parquet_keeps_its_index_long_integers_and_gaps(tmp_path):
    frame = pd.DataFrame(
        {"id": ["007", "NA"], "n": pd.array([2**62 + 1, None], "Int64"), "x": [None, 1.234]}
    )
    frame.set_index("id").to_parquet(tmp_path / "t.parquet")
    table = read_table(str(tmp_path / "t.parquet"))
    assert table.cells.tolist() == [["007", str(2**62 + 1), ""], ["NA", "", "1.234"]]
    assert read_numbers(table.column("x"), ",", "")[1] == 1.234


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "", "is empty"),
        ("t.csv", "id,region\nZoë,EU\n".encode("cp1252"), "line 2: this is not UTF-8"),
        ("t.csv", CLEAN.encode("utf-16-le"), "as UTF-8"),
        ("t.csv", CLEAN + "8,EU\n", "line 4 has 2 cells"),
        ("t.csv", CLEAN + "8,EU,1,5\n", "line 4 has 4 cells"),
        ("t.csv", CLEAN + '8,"EU,1\n9,EU,2\n', "line 4: a quote"),
        ("t.txt", "a b 1,5\nb c 2,5\n", "either commas or spaces"),
        ("t.csv.gz", gzip.compress(CLEAN.encode())[:-9], "read as gzip"),
        ("t.xlsx", CLEAN, "read as an Excel workbook"),
        ("t.parquet", CLEAN, "read as Parquet"),
        ("t.xls", CLEAN, "not read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_damaged_files_are_refused(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content, name)


@pytest.mark.parametrize("what", ["bytes, unpacked", "rows", "cells"])
def test_limits_apply_to_the_unpacked_file(tmp_path, monkeypatch, what):
    monkeypatch.setitem(LIMITS, what, 200)
    with pytest.raises(InputError, match=f"limit of 200 {what}"):
        read(tmp_path, gzip.compress(b"a,b\n" * 1000), "t.csv.gz")


def numbers(folder, cells, separator, decimal=None):
    text = "".join(f'a{separator}"{cell}"\n' for cell in ["x", *cells])
    return read_numbers(read(folder, text).column("x"), decimal, "Fix it.").tolist()


@pytest.mark.parametrize(
    ("cells", "separator", "decimal", "expected"),
    [
        (["1,5", "-2", "1.234,5"], ";", None, [1.5, -2, 1234.5]),
        (["1,234.5", "1,234", "1e-3"], ",", None, [1234.5, 1234, 0.001]),
        (["1\u00a0234,5", "−1"], ";", None, [1234.5, -1]),
        (["1.234", "2"], ",", None, [1.234, 2]),
        (["1.234", "0.125"], ";", None, [1.234, 0.125]),
        (["1.234", "2"], ";", ",", [1234, 2]),
        (["1,234", "2"], ",", ",", [1.234, 2]),
    ],
)
def test_numbers(tmp_path, cells, separator, decimal, expected):
    assert numbers(tmp_path, cells, separator, decimal) == expected


@pytest.mark.parametrize(
    ("cells", "separator", "message"),
    [
        (["2", "1.234"], ";", "line 3.*'1.234'.*`decimal"),
        (["2", "1,234"], ",", "line 3.*'1,234'.*`decimal"),
        (["1.5", "2,5"], ";", "'2,5' is not a number"),
        (["1", "inf"], ",", "'inf' is not a number"),
        (["1", "1e999"], ",", "'1e999' is not a number"),
    ],
)
def test_doubtful_numbers_are_refused(tmp_path, cells, separator, message):
    with pytest.raises(InputError, match=message):
        numbers(tmp_path, cells, separator)


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1), st.sampled_from(".,")
)
def test_numbers_are_exact(tmp_path_factory, values, mark):
    cells = [repr(value).replace(".", mark) for value in values]
    assert numbers(tmp_path_factory.mktemp("numbers"), cells, ";", mark) == values


CELLS = st.text('ab07é ,;|"\n', min_size=1).map(str.strip).filter(bool)


@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), min_size=1), st.sampled_from(",;\t"))
def test_quoted_cells_come_back_unchanged(tmp_path_factory, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["id", "region"], *rows])
    assert read(tmp_path_factory.mktemp("cells"), text.getvalue()).cells.tolist() == rows
