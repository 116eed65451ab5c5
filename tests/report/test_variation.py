import numpy as np
import pandas as pd
import pytest

from evengraph.report.attributes import write_attributes
from evengraph.report.frames import COLUMNS
from evengraph.report.results import Results
from evengraph.report.roles import Roles
from evengraph.report.variation import Course, variation_figure, write_variation
from evengraph.study.outputs import Outputs

HALF_WIDTH = 4.302653 * 0.1 / 3**0.5
"""Of three values that are 0.1 apart."""


def frame(name, rows):
    return pd.DataFrame(rows, columns=list(COLUMNS[name])).astype(COLUMNS[name])


def results_of(measured, **roles):
    """`measured` gives each method's (attribute, metric) its three seeds' values."""
    rows = [
        ("d", "link", method, seed, *key, value, None)
        for method, own in measured.items()
        for key, values in own.items()
        for seed, value in enumerate(values)
    ]
    runs = pd.DataFrame({"dataset": "d", "method": "m", "seed": range(3)})
    return Results("d", frame("metrics", rows), runs, Roles(protect=["s"], **roles))


def scoring(auc, gap):
    return {(None, "auc"): [auc] * 3, ("s", "statistical_parity"): [gap - 0.1, gap, gap + 0.1]}


@pytest.fixture
def by_value():
    return {
        0.9: results_of({"a": scoring(0.9, 0.6), "b": scoring(0.5, 0.1)}),
        0.2: results_of({"a": scoring(0.8, 0.3)}),
        0.5: results_of({}),
    }


def test_the_table_has_intervals_flags_and_gaps(by_value, tmp_path):
    write_variation("d", "dial", by_value, Outputs(str(tmp_path)))
    text = (tmp_path / "tables" / "vary-d.md").read_text()
    assert f"| a | 0.600 ± {HALF_WIDTH:.3f} | 0.300 ± {HALF_WIDTH:.3f} |" in text
    assert f"| b | 0.100 ± {HALF_WIDTH:.3f} ‡ | – |" in text


@pytest.mark.parametrize(
    ("values", "places", "means"),
    [([0.9, 0.2], [0.2, 0.9], [0.3, 0.6]), ([True, False], [0, 1], [0.6, 0.3])],
)
def test_the_plot_has_each_mean_and_interval_at_its_value(by_value, values, places, means):
    results = dict(zip(values, by_value.values(), strict=False))
    course = Course("d", "dial", {v: r.main_contests[0] for v, r in results.items()})
    figure = variation_figure([course], pd.concat(r.summary for r in results.values()), [])
    line, _, (bars,) = figure.axes[1].containers[0]
    np.testing.assert_allclose(line.get_xydata(), np.column_stack([places, means]), atol=0.01)
    assert [np.ptp(bar[:, 1]) / 2 for bar in bars.get_segments()] == pytest.approx([HALF_WIDTH] * 2)


def test_groups_are_listed_by_size_with_the_chosen_trials_rates(tmp_path):
    def trial(gap):
        validation = {(None, "auc_validation"): [0.9] * 3}
        return scoring(0.9, 0.2) | validation | {("s", "statistical_parity_validation"): [gap] * 3}

    trials = {"m@1": ("m", "1"), "m@2": ("m", "2")}
    results = results_of({"m@1": trial(0.4), "m@2": trial(0.1)}, trials=trials)
    rows = []
    for name, rate in {"m@1": 0.9, "m@2": 0.4}.items():
        for seed in range(3):
            key, metric = ("d", "link", name, seed, "s & t"), "statistical_parity_end_group"
            rows += [(*key, "nodes", "rare", 0.1, 1), (*key, "nodes", "usual", 0.9, 9)]
            rows += [(*key, metric, "rare", None, 0), (*key, metric, "usual", rate + seed / 10, 6)]
    write_attributes(results, frame("groups", rows), Outputs(str(tmp_path)))
    text = (tmp_path / "tables" / "attributes-d.md").read_text()
    assert "| Group | Nodes | Tested | m |" in text
    assert f"| usual | 9 | 6 | 0.500 ± {HALF_WIDTH:.3f} |\n| rare | 1 | 0 | – |" in text
