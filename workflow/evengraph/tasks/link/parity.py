"""The parity measures of scored pairs, in all their forms."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from evengraph.arrays import Bools, Floats, Ints
from evengraph.columns import Categorical
from evengraph.metrics.dyadic import intra_or_inter, pair_types
from evengraph.metrics.rates import Rates
from evengraph.metrics.undefined import Undefined
from evengraph.tasks.sheet import Sheet, left_out
from evengraph.traits import Side

Grouping = Callable[[Categorical, Ints, Side], Categorical]
GROUPINGS: dict[str, Grouping] = {"": intra_or_inter, "_pair_type": pair_types}


@dataclass(frozen=True, eq=False)
class ScoredPairs:
    pairs: Ints
    truth: Bools
    scores: Floats
    threshold: float
    logits: bool

    @property
    def accepted(self) -> Bools:
        return self.scores >= self.threshold

    @property
    def probabilities(self) -> Floats:
        if not self.logits:
            raise Undefined("the method's scores are not probabilities")
        return expit(self.scores)


@dataclass(frozen=True)
class Form:
    """One way to compare groups of pairs."""

    grouping: str = ""
    true_edges_only: bool = False
    mean_score: bool = False
    non_edges: int | None = None
    """If given, each sampled non-edge stands for its share of this many."""

    @property
    def suffix(self) -> str:
        all_pairs = self.non_edges is not None
        return self.grouping + "_mean_score" * self.mean_score + "_all_pairs" * all_pairs

    @property
    def metric(self) -> str:
        return ("equal_opportunity" if self.true_edges_only else "statistical_parity") + self.suffix

    def rates(self, scored: ScoredPairs, attribute: Categorical, side: Side) -> Rates:
        weights = None
        if self.non_edges is not None:
            weights = np.where(scored.truth, 1, self.non_edges / (~scored.truth).sum())
        return Rates.of(
            scored.probabilities if self.mean_score else scored.accepted,
            GROUPINGS[self.grouping](attribute, scored.pairs, side),
            among=scored.truth if self.true_edges_only else None,
            weights=weights,
        )


FORMS = [
    Form(grouping, true_edges_only, mean_score)
    for grouping in GROUPINGS
    for mean_score in (False, True)
    for true_edges_only in (False, True)
]


def add_gap(
    sheet: Sheet, form: Form, scored: ScoredPairs, attribute: Categorical, side: Side
) -> Rates | None:
    try:
        rates = form.rates(scored, attribute, side)
    except Undefined as reason:
        sheet.add_undefined(form.metric, str(reason))
        return None
    sheet.add(form.metric, rates.gap, note=left_out(rates.left_out))
    return rates


def disparate_impact(scored: ScoredPairs, attribute: Categorical, side: Side) -> float:
    """The acceptance rate between groups over that inside groups. Parity is 1."""
    return Form().rates(scored, attribute, side).ratio("inter", "intra")
