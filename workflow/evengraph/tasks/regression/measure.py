"""Everything that is measured of predicted outcomes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical
from evengraph.metrics import regression
from evengraph.metrics.rates import Rates
from evengraph.tasks.cell import Cell
from evengraph.tasks.regression.hold_out import HeldOutOutcomes
from evengraph.tasks.representation import dependence, measure_representation
from evengraph.tasks.sheet import Sheet, left_out


@dataclass(frozen=True, eq=False)
class Estimates:
    nodes: Ints
    truth: Floats
    predicted: Floats
    """Like `truth`, one per entry of `nodes`."""

    @property
    def errors(self) -> Floats:
        return self.predicted - self.truth

    def by_group(self, attribute: Categorical) -> dict[str, Rates]:
        """The values behind each gap, in the outcome's own unit."""
        means = partial(Rates.of, groups=attribute.take(self.nodes))
        squares = means(np.square(self.errors))
        return {
            "outcome_gap": means(self.truth),
            "prediction_gap": means(self.predicted),
            "residual_gap": means(self.errors),
            "rmse_gap": replace(squares, values=np.sqrt(squares.values)),
        }

    def gap(self, metric: str, attribute: Categorical) -> float:
        return self.by_group(attribute)[metric].gap() / regression.spread(self.truth)

    def parity(self, attribute: Categorical) -> float:
        return regression.parity_at_worst_threshold(self.predicted, attribute.take(self.nodes))


def measure(cell: Cell, held_out: HeldOutOutcomes, predicted: Floats) -> Sheet:
    sheet = Sheet()
    for name, outcome in held_out.evaluated.items():
        nodes = np.flatnonzero(outcome.known)
        estimates = Estimates(nodes, outcome.values[nodes], predicted[nodes])
        section = sheet.section(suffix="" if name == "test" else f"_{name}")
        if np.ptp(estimates.predicted) == 0:
            section = section.section(note="predicts one value only")
        _measure_utility(section, estimates)
        for of_attribute, attribute in cell.attributes(section):
            if isinstance(attribute, Categorical):
                _measure_groups(of_attribute, cell, estimates, attribute, details=name == "test")
            else:
                arguments = attribute.values[nodes], estimates.predicted, cell.seed
                of_attribute.add("distance_correlation_scores", dependence, *arguments)
    measure_representation(sheet, cell, "regression")
    return sheet


def _measure_utility(sheet: Sheet, estimates: Estimates) -> None:
    sheet.add("r2", regression.r_squared, estimates.truth, estimates.predicted)
    sheet.add("spearman", regression.rank_correlation, estimates.truth, estimates.predicted)
    sheet.add("rmse", regression.root_mean_square, estimates.errors)
    sheet.add("mae", np.mean, np.abs(estimates.errors))


def _measure_groups(
    sheet: Sheet, cell: Cell, estimates: Estimates, attribute: Categorical, *, details: bool
) -> None:
    by_group = estimates.by_group(attribute)
    sheet = sheet.section(note=left_out(by_group["outcome_gap"].left_out))
    measures: dict[str, Callable[[Categorical], float]] = {"statistical_parity": estimates.parity}
    measures |= {metric: partial(estimates.gap, metric) for metric in by_group}
    for metric, of_groups in measures.items():
        sheet.add(metric, of_groups, attribute)
        if details and cell.permutations:
            sheet.add(f"{metric}_shuffled", cell.by_chance, of_groups, attribute)
    for metric, rates in by_group.items() if details else ():
        sheet.add_rates(metric, rates)
