"""What is measured of ready-made link predictions."""

from functools import partial

import numpy as np

from evengraph.arrays import Floats
from evengraph.audit.predictions import NO_TRUTH, measure_auc
from evengraph.audit.sheet import AuditSheet
from evengraph.columns import Categorical, Continuous
from evengraph.datasets.custom.predictions import PredictedPairs
from evengraph.errors import InputError
from evengraph.metrics.bootstrap import gap_interval, percentile_interval
from evengraph.metrics.dyadic import pair_values
from evengraph.tasks.link.parity import Form, ScoredPairs, add_gap, disparate_impact, equalised_odds
from evengraph.tasks.link.predict import threshold_accepting
from evengraph.tasks.one_class import one_class_note
from evengraph.traits import side_of

GROUPINGS = ("", "_pair_type")


def decide(name: str, given: PredictedPairs, threshold: float | None) -> tuple[ScoredPairs, str]:
    """Return the pairs with their decisions, and how those were reached."""
    truth = np.zeros(len(given.pairs), dtype=bool) if given.truth is None else given.truth
    if given.decisions is not None or given.scores is None:
        return ScoredPairs(given.pairs, truth, np.asarray(given.decisions, float), 1, False), ""
    how = ""
    if threshold is None and truth.any() and not truth.all():
        threshold = threshold_accepting(int(truth.sum()), given.scores)
        how = ", which accepts about as many pairs as are true edges"
    if threshold is None:
        raise InputError(
            f"{name} has scores but no decisions. Give the lowest score that is accepted with "
            "`threshold`, or add a column named prediction."
        )
    scored = ScoredPairs(given.pairs, truth, given.scores, threshold, logits=False)
    return scored, f"threshold {threshold:g}{how}"


def measure_pairs(sheet: AuditSheet, given: PredictedPairs, scored: ScoredPairs, how: str) -> None:
    measure_auc(sheet, given.truth, given.scores)
    sheet = sheet.section(note=how).section(note=one_class_note(scored.accepted))
    correct = np.empty(0) if given.truth is None else scored.accepted == given.truth
    sheet.add_mean("accuracy", correct.astype(float), NO_TRUTH)
    sheet.add_mean("positive_rate", scored.accepted.astype(float), "")
    for section, attribute in sheet.attributes():
        if isinstance(attribute, Continuous):
            _measure_dependence(section, given, scored, attribute)
            continue
        _measure_impact(section, scored, attribute)
        for grouping in GROUPINGS:
            _measure_gaps(section, scored, attribute, grouping, given.truth is not None)


def _measure_dependence(
    sheet: AuditSheet, given: PredictedPairs, scored: ScoredPairs, attribute: Continuous
) -> None:
    values = pair_values(attribute, given.pairs, side_of(sheet.graph, attribute))
    outputs = scored.scores if given.scores is None else given.scores
    sheet.add_dependence("distance_correlation_scores", values, outputs)


def _measure_impact(sheet: AuditSheet, scored: ScoredPairs, attribute: Categorical) -> None:
    side = side_of(sheet.graph, attribute)
    if sheet.add("disparate_impact", disparate_impact, scored, attribute, side) is not None:
        draws = sheet.bootstrap().of_decisions(Form().rates(scored, attribute, side))
        intra, inter = draws.clip(0, 1).T
        with np.errstate(divide="ignore", invalid="ignore"):
            sheet.bound("disparate_impact", percentile_interval(inter / intra), (0, np.inf))


def _measure_gaps(
    sheet: AuditSheet, scored: ScoredPairs, attribute: Categorical, grouping: str, labelled: bool
) -> None:
    side, bootstrap = side_of(sheet.graph, attribute), sheet.bootstrap()

    def gap(form: Form, groups: Categorical) -> float:
        return form.rates(scored, groups, side).gap()

    def resampled(form: Form) -> tuple[Floats, Floats]:
        rates = form.rates(scored, attribute, side)
        return rates.values, bootstrap.of_decisions(rates)

    on_edges, odds = Form(grouping, "edges"), f"equalised_odds{grouping}"
    for form in [Form(grouping), on_edges][: 1 + labelled]:
        if (rates := add_gap(sheet, form, scored, attribute, side)) is None:
            continue
        draws = bootstrap.of_decisions(rates)
        sheet.add_groups(form.metric, rates, draws)
        sheet.bound(form.metric, gap_interval([(rates.values, draws)]))
        if sheet.options.permutations:
            sheet.add(
                f"{form.metric}_shuffled", sheet.cell.by_chance, partial(gap, form), attribute
            )
    if not labelled:
        sheet.add_undefined(on_edges.metric, NO_TRUTH)
        sheet.add_undefined(odds, NO_TRUTH)
    elif sheet.add(odds, equalised_odds, grouping, scored, attribute, side) is not None:
        sheet.bound(odds, gap_interval(map(resampled, [on_edges, Form(grouping, "non-edges")])))
