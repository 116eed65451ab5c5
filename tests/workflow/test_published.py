"""The comparison with the papers, and its quickest rows as regression tests."""

import numpy as np
import pandas as pd
import pytest
import yaml

from evengraph.errors import InputError
from evengraph.locations import PROJECT, RESOURCES
from evengraph.report.published import published_frame, published_table, write_published
from evengraph.study.plan import Plan
from evengraph.study.reports import Reports

CONFIG = yaml.safe_load((PROJECT / "config" / "published.yaml").read_text())
STATED = pd.concat(pd.read_csv(RESOURCES / "published" / f"{n}.csv") for n in ("figures", "claims"))
QUICKEST = {
    "polblogs-fipr": {"seeds": [0], "methods": ["maxent", "cne", "debayes", "fipr-opportunity"]},
    "ppi-inform": {},
    "lastfm-spectra": {"methods": ["svd"]},
}


def test_the_quickest_figures_are_reproduced(tmp_path, snakemake, mirror):
    per_dataset = {name: CONFIG["per_dataset"][name] | own for name, own in QUICKEST.items()}
    study = {"datasets": list(QUICKEST), "per_dataset": per_dataset, "data_mirror": str(mirror)}
    done = snakemake(tmp_path, CONFIG | study)
    assert done.returncode == 0, done.stdout
    table = pd.read_csv(tmp_path / "results/published/tables/published.csv")
    assert table["source"].value_counts().to_dict() == {"FIPR": 12, "InFoRM": 18, "BiaScope": 3}
    assert (
        table.loc[table["verdict"] != "match", ["figure", "theirs", "ours"]].to_dict("records")
        == []
    )
    assert (
        "PolBlogs, DeBayes: AUC" in (tmp_path / "results/published/report/index.html").read_text()
    )


def test_the_shipped_study_runs_every_figure_under_both_protocols(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plan = Plan(CONFIG)
    rows = Reports(plan).published
    assert [row["figure"] for row in rows] == STATED["figure"].tolist()
    assert all(row["default"] for row in rows)
    assert all(cell.job for cell in plan.cells)


def test_a_study_with_nothing_to_compare_is_refused():
    with pytest.raises(InputError, match="none of the papers' protocols"):
        Reports(Plan({"datasets": ["karate"], "methods": ["degree"], "published": True}))


def compared(stated, minus=None, **values):
    """The row for the method `a`, given each method's value by seed."""
    cell = {"dataset": "d", "task": "link", "metric": "auc"}
    metrics = pd.DataFrame(
        cell | {"method": method, "seed": seed, "value": value}
        for method in values
        for seed, value in enumerate(values[method])
    )
    row = dict.fromkeys(("theirs", "tolerance", "lowest", "highest", "default")) | stated
    reading = cell | {"method": "a", "minus": minus, "stored": []}
    named = {"source": "S", "figure": "F", "origin": "O"}
    return published_frame([row | named | {"ours": reading}], metrics)


FIGURE = {"theirs": "0.92", "tolerance": "0.01"}


@pytest.mark.parametrize(
    ("stated", "values", "verdict"),
    [
        (FIGURE, [0.93], "match"),
        (FIGURE, [0.89, 0.94], "match"),
        (FIGURE, [0.931], "miss"),
        (FIGURE, [0.909], "miss"),
        (FIGURE, [0.92, np.nan], "undefined"),
        ({"theirs": "0.000", "tolerance": "0.03"}, [0.5], "miss"),
        ({"lowest": "0.9"}, [0.95], "holds"),
        ({"lowest": "0.9"}, [0.85], "fails"),
        ({"lowest": "0.4", "highest": "0.6"}, [0.65], "fails"),
    ],
)
def test_verdicts(stated, values, verdict):
    assert compared(stated, a=values)["verdict"].tolist() == [verdict]


def test_a_claim_about_a_change_is_paired_by_seed():
    frame = compared(
        {"lowest": "-0.03", "highest": "0.03"}, "b", a=[0.8, 0.7, 0.9], b=[0.78, 0.67, 0.89]
    )
    assert published_table(frame).rows == [
        ["S", "F", "−0.03 to 0.03", "0.020 ± 0.025", "–", "–", "holds", "–"]
    ]


def test_a_long_table_is_one_in_markdown_and_pages_in_latex(tmp_path):
    paths = [tmp_path / f"table.{kind}" for kind in ("csv", "md", "tex")]
    write_published(pd.concat([compared(FIGURE, a=[0.92])] * 90), map(str, paths))
    _, markdown, latex = (path.read_text() for path in paths)
    assert (markdown.count("| Source |"), markdown.count("| S | F |")) == (1, 90)
    assert (latex.count("\\begin{table}"), latex.count("S & F &")) == (3, 90)
