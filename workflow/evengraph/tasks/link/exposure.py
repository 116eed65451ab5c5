"""The measures of every node's top-k recommendations."""

from collections.abc import Callable

import numpy as np

from evengraph.arrays import Floats
from evengraph.columns import Categorical
from evengraph.methods.fitted import Scorer
from evengraph.metrics.ranking import representation_shortfalls
from evengraph.metrics.rates import Rates
from evengraph.tasks.cell import Cell
from evengraph.tasks.link.recommendations import acceptance_rates, recommended_groups
from evengraph.tasks.sheet import Sheet

Measure = Callable[[Rates, Floats], float]
MEASURES: dict[str, Measure] = {
    "acceptance_rate_parity": lambda rates, picks: rates.variance(),
    "acceptance_rate_parity_gap": lambda rates, picks: rates.gap(),
    "equality_of_representation": lambda rates, picks: rates.variance_of_shares(),
    "equality_of_representation_user": lambda _, picks: np.abs(
        representation_shortfalls(picks)
    ).max(),
}


def measure_exposure(sheet: Sheet, cell: Cell, scorer: Scorer | None) -> None:
    picks, reason = {}, "the method scores the given pairs only"
    if scorer and scorer.all_pairs:
        picks = recommended_groups(cell.training, scorer, cell.top_k)
        reason = "only the users have the attribute, and each gets as many items"
    for section, attribute in cell.attributes(sheet.section(note=f"top {cell.top_k}")):
        if not isinstance(attribute, Categorical):
            continue
        if (found := picks.get(str(section.attribute))) is None:
            for metric in MEASURES:
                section.add_undefined(metric, reason)
            continue
        rates = acceptance_rates(cell.training, attribute, found)
        section.add_rates("acceptance_rate_parity", rates)
        # On a two-sided graph, a group that only users are in can't be recommended.
        on_offer = attribute.take(cell.training.sides[1]).sizes > 0
        for metric, measure in MEASURES.items():
            section.add(metric, measure, rates, found[:, on_offer])
