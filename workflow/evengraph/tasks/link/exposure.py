"""The measures of every node's top-k recommendations."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical
from evengraph.methods.fitted import Scorer
from evengraph.metrics.bootstrap import Bootstrap, margin
from evengraph.metrics.ranking import representation_shortfalls
from evengraph.metrics.rates import Rates
from evengraph.metrics.undefined import Undefined
from evengraph.randomness import stream
from evengraph.tasks.cell import Cell
from evengraph.tasks.link.recommendations import GroupPairs, recommended_groups
from evengraph.tasks.link.sources import Sources
from evengraph.tasks.sheet import Sheet

RESAMPLES = 200


@dataclass(frozen=True, eq=False)
class Exposure:
    """The methods take positions among the sources, so that these can be resampled."""

    pairs: GroupPairs
    sources: Sources
    picks: Floats

    def rates(self, chosen: Ints) -> Rates:
        weighted = self.picks[chosen] * self.sources.weights[chosen, None]
        return self.pairs.acceptance_rates(weighted, self.sources.rows[chosen])

    def largest_shortfall(self, chosen: Ints) -> float:
        # On a two-sided graph, a group that only users are in can't be recommended.
        on_offer = self.pairs.target_sizes > 0
        picks, weights = self.picks[chosen][:, on_offer], self.sources.weights[chosen]
        return float(np.abs(representation_shortfalls(picks, weights)).max())


Measure = Callable[[Exposure, Ints], float]
MEASURES: dict[str, Measure] = {
    "acceptance_rate_parity": lambda exposure, chosen: exposure.rates(chosen).variance(),
    "acceptance_rate_parity_gap": lambda exposure, chosen: exposure.rates(chosen).gap(),
    "equality_of_representation": lambda e, chosen: e.rates(chosen).variance_of_shares(),
    "equality_of_representation_user": Exposure.largest_shortfall,
}


def measure_exposure(sheet: Sheet, cell: Cell, scorer: Scorer | None) -> None:
    picks, reason = {}, "the method scores the given pairs only"
    sources = Sources.of(cell.training, cell.seed)
    everyone = np.arange(len(sources.rows))
    if scorer and scorer.all_pairs:
        picks = recommended_groups(cell.training, scorer, cell.top_k, sources.rows)
        reason = "only the users have the attribute, and each gets as many items"
    for section, attribute in cell.attributes(sheet.section(note=f"top {cell.top_k}")):
        if not isinstance(attribute, Categorical):
            continue
        if (found := picks.get(str(section.attribute))) is None:
            for metric in MEASURES:
                section.add_undefined(metric, reason)
            continue
        exposure = Exposure(GroupPairs(cell.training, attribute), sources, found)
        section.add_rates("acceptance_rate_parity", exposure.rates(everyone))
        for metric, measure in MEASURES.items():
            note = _sampling_note(measure, exposure, cell)
            section.add(metric, measure, exposure, everyone, note=note)


def _sampling_note(measure: Measure, exposure: Exposure, cell: Cell) -> str:
    strata, total = exposure.sources.strata, len(cell.training.sides[0])
    if len(strata) == total:
        return ""
    sample = f"lists of {len(strata):,} of {total:,} nodes"
    bootstrap = Bootstrap(RESAMPLES, stream(cell.seed, "sampling error"))
    try:
        draws = bootstrap.of(lambda chosen: measure(exposure, chosen), strata)
    except Undefined:
        return sample
    errors = np.abs(draws - measure(exposure, np.arange(len(strata))))
    return f"{sample}, sampling error ±{margin(errors):.2g}"
