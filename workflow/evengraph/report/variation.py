"""Each method against the values of one varied setting, as tables and as a plot."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from evengraph.report.attributes import imputation_tables
from evengraph.report.drawing import save_figure
from evengraph.report.estimates import interval_caption
from evengraph.report.flags import FLAG, FLAG_NOTE
from evengraph.report.headlines import Headline
from evengraph.report.method_key import Style, add_grid, figure_with_key, method_styles
from evengraph.report.results import Contest, Results
from evengraph.report.tables import MISSING, Table, write_table
from evengraph.study.outputs import Outputs

DODGE = 0.006
"""Methods are drawn this share of the axis apart, so that their intervals don't hide each other."""


class Course:
    """One task's results at each value at which a cell of it ran."""

    def __init__(self, name: str, setting: str, contests: Mapping[Any, Contest]) -> None:
        self.setting, self.contests = setting, contests
        self.methods = list(dict.fromkeys(m for c in contests.values() for m in c.methods))
        self.measures = list(dict.fromkeys(m for c in contests.values() for m in c.measures))
        first = next(iter(contests.values()))
        self.seeds = len(first.values.seeds)
        self.title = f"{first.shown.title} on {name}" + f", by {first.attribute}" * bool(
            first.attribute
        )

    def table(self, measure: Headline) -> Table:
        def cell(method: str, contest: Contest) -> str:
            if method not in contest.methods:
                return MISSING
            flag = f" {FLAG}" * (method in contest.flags)
            return f"{contest.values.estimate(method, measure.metric)}{flag}"

        return Table(
            f"{self.title}: {measure.title} {measure.ideal}, against {self.setting}. "
            + interval_caption(self.seeds),
            ["Method", *map(str, self.contests)],
            [[m, *(cell(m, contest) for contest in self.contests.values())] for m in self.methods],
            footnotes=[f"{FLAG_NOTE}."] * any(contest.flags for contest in self.contests.values()),
        )

    def draw(self, panel: Axes, measure: Headline, styles: Mapping[str, Style]) -> None:
        values = list(self.contests)
        if all(type(value) in (int, float) for value in values):
            values.sort()
            places = np.array(values, dtype=float)
        else:
            places = np.arange(len(values), dtype=float)
            panel.set_xticks(places, map(str, values))
        for number, method in enumerate(self.methods):
            means, spreads, flagged = np.array([self._point(v, method, measure) for v in values]).T
            shifted = places + DODGE * np.ptp(places) * (number - (len(self.methods) - 1) / 2)
            panel.errorbar(shifted, means, spreads, linewidth=0.9, elinewidth=0.7, **styles[method])
            for point in np.column_stack([shifted, means])[flagged == 1]:
                panel.annotate(FLAG, point, (2, 2), textcoords="offset points", fontsize=6)
        panel.set(xlabel=self.setting, ylabel=f"{measure.title} {measure.ideal}")
        add_grid(panel)

    def _point(self, value: Any, method: str, measure: Headline) -> tuple[float, float, bool]:
        if method not in (contest := self.contests[value]).methods:
            return np.nan, np.nan, False
        estimate = contest.values.estimate(method, measure.metric)
        return estimate.mean, estimate.half_width, method in contest.flags


def write_variation(
    name: str, setting: str, by_value: Mapping[Any, Results], outputs: Outputs
) -> None:
    courses = list(_courses(name, setting, by_value))
    summary = pd.concat(
        results.summary.assign(dataset=results.dataset, setting=setting, value=value)
        for value, results in by_value.items()
    )
    tables = [course.table(measure) for course in courses for measure in course.measures]
    tables += imputation_tables(f"{name}, against {setting}", by_value)
    first = ["dataset", "setting", "value"]
    frame = summary[[*first, *summary.columns.drop(first)]]
    write_table(frame, tables, outputs.table(f"vary-{name}"))
    controls = next(iter(by_value.values())).roles.controls
    save_figure(variation_figure(courses, summary, controls), outputs.figure(f"vary-{name}"))


def variation_figure(courses: list[Course], summary: pd.DataFrame, controls: list[str]) -> Figure:
    styles = method_styles(list(dict.fromkeys(m for c in courses for m in c.methods)), controls)
    drawn = summary["metric"].isin([m.metric for course in courses for m in course.measures])
    flagged = {m for course in courses for c in course.contests.values() for m in c.flags}
    figure, rows = figure_with_key(len(courses), summary[drawn], styles, flagged)
    for row, course in zip(rows, courses, strict=True):
        panels = row.subplots(1, max(len(course.measures), 1), squeeze=False)[0]
        for panel, measure in zip(panels, course.measures, strict=False):
            course.draw(panel, measure, styles)
        row.suptitle(course.title)
    return figure


def _courses(name: str, setting: str, by_value: Mapping[Any, Results]) -> Iterator[Course]:
    for task in dict.fromkeys(task for results in by_value.values() for task in results.contests):
        contests = {v: r.contests[task][0] for v, r in by_value.items() if task in r.contests}
        yield Course(name, setting, contests)
