"""A sweep's chosen settings, its Pareto fronts, and the area that they dominate."""

from collections import Counter
from dataclasses import asdict

import numpy as np
import pandas as pd

from evengraph.metrics.pareto import dominated_area, on_front
from evengraph.report.estimates import Estimate, interval_caption
from evengraph.report.flags import CHANCE
from evengraph.report.results import Results
from evengraph.report.seed_values import SeedValues, label
from evengraph.report.selection import Selection, of_protected
from evengraph.report.tables import MISSING, Table

CHOICE_COLUMNS = ["task", "method", "seed", "trials", "chosen", "note", "utility_metric"]
CHOICE_COLUMNS += ["utility", "gap_metric", "gap", "area"]
TRIAL_COLUMNS = ["task", "method", "trial", "seeds_chosen", "seeds_on_front", "metric"]
TRIAL_COLUMNS += ["mean", "half_width", "seeds", "planned"]


class Fronts:
    """Of one dataset and task. Validation says which trials are on a front, and test where."""

    def __init__(self, results: Results, selection: Selection) -> None:
        assert selection.utility
        self.selection, self.roles, self.seeds = selection, results.roles, results.seeds
        self.utility, self.fairness = selection.utility, selection.fairness
        self.floor = CHANCE.get(self.utility.metric, 0)
        self.measures = [h for h in (self.utility, self.fairness) if h]
        self.contest = results.contests[selection.task][0]
        self.title = f"{self.contest.shown.title} on {results.dataset}"
        of_task = results.all_metrics[results.all_metrics["task"] == selection.task]
        self.test = SeedValues(of_protected(of_task, self.roles.protect), self.seeds)
        self._fronts = {key: self._front(*key) for key in selection.choices}

    def seeds_on_front(self, trial: str) -> int:
        return sum(trial in self._fronts[self.roles.method_of(trial), s] for s in self.seeds)

    def seeds_chosen(self, trial: str) -> int:
        method = self.roles.method_of(trial)
        return sum(self.selection.choices[method, seed].trial == trial for seed in self.seeds)

    def outcomes(self, method: str) -> pd.DataFrame:
        """A row for each seed, with the chosen trial's test values."""
        trials, rows = self.selection.families[method], []
        for seed in self.seeds:
            choice = self.selection.choices[method, seed]
            finished = self.test[self.utility.metric].loc[trials, seed].count()
            row = [self.selection.task, method, seed, finished, choice.trial, choice.why_none]
            for measure in (self.utility, self.fairness):
                values = self.test[measure.metric if measure else ""][seed]
                row += [measure and measure.metric, values.get(choice.trial, np.nan)]
            rows.append([*row, self._area(method, seed)])
        return pd.DataFrame(rows, columns=CHOICE_COLUMNS)

    def _front(self, method: str, seed: int) -> list[str]:
        trials = self.selection.candidates(method, seed)
        return list(trials.index[on_front(trials.to_numpy() * [-1, 1])])

    def _area(self, method: str, seed: int) -> float:
        """From the floor to a utility of 1, and from a gap of 1 to none."""
        if self.fairness is None:
            return np.nan
        front = self._fronts[method, seed]
        utility, gap = (self.test[h.metric].loc[front, seed] for h in self.measures)
        costs = np.column_stack([gap, (1 - utility) / (1 - self.floor)])
        return dominated_area(costs) if front and np.isfinite(costs).all() else np.nan


def fronts_of(results: Results) -> list[Fronts]:
    return [Fronts(results, selection) for selection in results.selections if selection.choices]


def choices(results: Results) -> tuple[pd.DataFrame, list[Table]]:
    frames: list[pd.DataFrame] = []
    tables = []
    for fronts in fronts_of(results):
        outcomes = {method: fronts.outcomes(method) for method in fronts.selection.swept}
        frames += outcomes.values()
        tables.append(_choices_table(fronts, outcomes))
    for selection in results.selections:
        if not selection.choices:
            title = results.contests[selection.task][0].title
            rows = [[method, str(len(trials))] for method, trials in selection.swept.items()]
            tables.append(Table(f"{title}. {selection.rule_text}", ["Method", "Trials"], rows))
    return pd.concat(frames) if frames else pd.DataFrame(columns=CHOICE_COLUMNS), tables


def _choices_table(fronts: Fronts, outcomes: dict[str, pd.DataFrame]) -> Table:
    def row(method: str, own: pd.DataFrame) -> list[str]:
        settings = Counter(fronts.roles.trials[trial][1] for trial in own["chosen"].dropna())
        said = [f"{text} ({count})" for text, count in settings.most_common()]
        said += filter(None, [fronts.selection.misses(method)])
        trials = "–".join(map(str, sorted({own["trials"].min(), own["trials"].max()})))
        values = [str(Estimate.of(own[column])) for column in ("utility", "gap", "area")]
        return [fronts.contest.marked(method), "; ".join(said), trials, *values]

    gap = f"{label(fronts.fairness)} ↓" if fronts.fairness else MISSING
    return Table(
        f"{fronts.title}: the chosen settings on the test part. "
        + interval_caption(len(fronts.seeds)),
        ["Method", "Chosen (in how many seeds)", "Trials", fronts.utility.header, gap, "Area ↑"],
        [row(method, own) for method, own in outcomes.items()],
        text_columns=2,
        footnotes=[
            f"{fronts.selection.rule_text} A trial that predicts one class is never chosen.",
            f"Area: the share of the square of {label(fronts.utility)} above {fronts.floor:g} and "
            "gap below 1 that the trials on the validation front dominate on the test part.",
            *fronts.contest.flag_notes(list(outcomes)),
        ],
    )


def trials(results: Results) -> tuple[pd.DataFrame, list[Table]]:
    rows, tables = [], []
    for fronts in fronts_of(results):
        lines = []
        for method, names in fronts.selection.swept.items():
            for trial in names:
                counts = fronts.seeds_chosen(trial), fronts.seeds_on_front(trial)
                found = {h.metric: fronts.test.estimate(trial, h.metric) for h in fronts.measures}
                start = fronts.selection.task, method, trial, *counts
                rows += [(*start, metric, *asdict(e).values()) for metric, e in found.items()]
                setting = fronts.roles.trials[trial][1]
                lines.append([method, setting, *map(str, [*found.values(), *counts])])
        caption = f"{fronts.title}: every trial on the test part. "
        header = ["Method", "Setting", *(h.header for h in fronts.measures)]
        header += ["Seeds that chose it", "Seeds with it on the front"]
        tables.append(Table(caption + interval_caption(len(fronts.seeds)), header, lines, 2))
    return pd.DataFrame(rows, columns=TRIAL_COLUMNS), tables
