"""The parity measures of scored pairs, in all their forms."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy.special import expit

from evengraph.arrays import Bools, Floats, Ints
from evengraph.columns import Categorical
from evengraph.metrics.dyadic import end_groups, intra_or_inter, pair_types
from evengraph.metrics.rates import Rates
from evengraph.metrics.undefined import Undefined
from evengraph.tasks.sheet import Sheet, left_out
from evengraph.traits import Side

Grouping = Callable[[Categorical, Ints, Side], Categorical]
GROUPINGS: dict[str, Grouping] = {
    "": intra_or_inter,
    "_pair_type": pair_types,
    "_end_group": end_groups,
}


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
    among: Literal["all", "edges", "non-edges"] = "all"
    mean_score: bool = False
    non_edges: int | None = None
    """If given, each sampled non-edge stands for its share of this many."""

    @property
    def suffix(self) -> str:
        all_pairs = self.non_edges is not None
        return self.grouping + "_mean_score" * self.mean_score + "_all_pairs" * all_pairs

    @property
    def metric(self) -> str:
        return (
            "equal_opportunity" if self.among == "edges" else "statistical_parity"
        ) + self.suffix

    def rates(self, scored: ScoredPairs, attribute: Categorical, side: Side) -> Rates:
        groups = GROUPINGS[self.grouping](attribute, scored.pairs, side)
        # A grouping may list the pairs once for each of their ends.
        repeats = len(groups.codes) // len(scored.pairs)
        truth, weights = np.tile(scored.truth, repeats), None
        if self.non_edges is not None:
            weights = np.where(truth, 1, self.non_edges / (~scored.truth).sum())
        outcomes: Any = np.tile(
            scored.probabilities if self.mean_score else scored.accepted, repeats
        )
        among = {"all": None, "edges": truth, "non-edges": ~truth}[self.among]
        return Rates.of(outcomes, groups, among=among, weights=weights)


FORMS = [
    Form(grouping, among, mean_score)
    for grouping in GROUPINGS
    for mean_score in (False, True)
    for among in ("all", "edges")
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


def equalised_odds(grouping: str, scored: ScoredPairs, attribute: Categorical, side: Side) -> float:
    """The larger of the gaps in true and in false positive rate."""
    forms = Form(grouping, "edges"), Form(grouping, "non-edges")
    return max(form.rates(scored, attribute, side).gap() for form in forms)
