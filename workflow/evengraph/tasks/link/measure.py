"""Everything that is measured of a link predictor."""

from dataclasses import replace
from functools import partial

import numpy as np

from evengraph.arrays import Ints
from evengraph.columns import Categorical, Continuous
from evengraph.metrics import utility
from evengraph.metrics.dyadic import pair_types, pair_values
from evengraph.metrics.individual import consistency
from evengraph.metrics.modularity import modularity, modularity_reduction
from evengraph.metrics.ranking import ndkl, top_k_shares
from evengraph.metrics.rates import Rates
from evengraph.metrics.ties import hashed_order
from evengraph.tasks.cell import QUADRATIC_SAMPLE, Cell
from evengraph.tasks.link.exposure import measure_exposure
from evengraph.tasks.link.hold_out import HeldOutLinks
from evengraph.tasks.link.parity import (
    FORMS,
    GROUPINGS,
    Form,
    ScoredPairs,
    add_gap,
    disparate_impact,
    equalised_odds,
)
from evengraph.tasks.link.predict import LinkPredictions
from evengraph.tasks.one_class import one_class_note
from evengraph.tasks.representation import (
    CONSISTENCY_NEIGHBOURS,
    dependence,
    measure_representation,
    neighbourhoods,
)
from evengraph.tasks.sheet import Sheet
from evengraph.traits import side_of

HITS_AT = (10, 50, 100)
NDKL_DEPTH = 1_000
OVERALL_SHARE = 0.2
"""FairWalk recommends this share of all candidate pairs."""


def measure(cell: Cell, held_out: HeldOutLinks, predictions: LinkPredictions) -> Sheet:
    sheet = Sheet()
    for name, examples in held_out.evaluated.items():
        scores, logits = predictions.scores[name], predictions.logits
        scored = ScoredPairs(examples.pairs, examples.truth, scores, predictions.threshold, logits)
        section = sheet.section(suffix="" if name == "test" else f"_{name}", note=examples.note)
        section = section.section(note=one_class_note(scored.accepted))
        _measure_utility(section, scored)
        _measure_parity(section, cell, scored)
        if name == "test":
            _measure_test_pairs(section, cell, scored, held_out.non_edges)
    measure_exposure(sheet, cell, predictions.scorer)
    measure_representation(sheet, cell, "link")
    return sheet


def _measure_utility(sheet: Sheet, scored: ScoredPairs) -> None:
    truth, scores = scored.truth, scored.scores
    sheet.add("auc", utility.auc, truth, scores)
    sheet.add("ap", utility.average_precision, truth, scores)
    sheet.add("accuracy", utility.accuracy, truth, scored.accepted)
    sheet.add("f1", utility.f1, truth, scored.accepted)
    sheet.add("positive_rate", np.mean, scored.accepted)
    pooled = sheet.section(note=f"ranked in one pool of {(~truth).sum():,} negatives")
    pooled.add("mrr", utility.mean_reciprocal_rank, truth, scores)
    for k in HITS_AT:
        pooled.add(f"hits_at_{k}", utility.hits_at, k, truth, scores)


def _measure_parity(sheet: Sheet, cell: Cell, scored: ScoredPairs) -> None:
    for section, attribute in cell.attributes(sheet):
        if isinstance(attribute, Continuous):
            section.add("distance_correlation_scores", _dependence, cell, scored, attribute)
            continue
        side = side_of(cell.training, attribute)
        section.add("disparate_impact", disparate_impact, scored, attribute, side)
        for grouping in GROUPINGS:
            section.add(
                f"equalised_odds{grouping}", equalised_odds, grouping, scored, attribute, side
            )
        for form in FORMS:
            rates = add_gap(section, form, scored, attribute, side)
            if rates is not None and not sheet.suffix:
                section.add_rates(form.metric, rates)


def _measure_test_pairs(sheet: Sheet, cell: Cell, scored: ScoredPairs, non_edges: int) -> None:
    """The measures that are taken under uniform test negatives only."""
    order = hashed_order(cell.training.ids[scored.pairs].tolist(), cell.seed)
    sheet.add("auc_connected", _auc_among_connected, cell, scored)
    sheet.add("consistency", _consistency, cell, scored, order[:QUADRATIC_SAMPLE])
    ranked = scored.pairs[order[np.argsort(-scored.scores[order], kind="stable")]]
    top = top_k_shares(scored.scores[None], max(1, round(OVERALL_SHARE * len(order))))[0]
    for section, attribute in cell.attributes(sheet):
        if isinstance(attribute, Continuous):
            true = scored.truth
            edges = replace(scored, pairs=scored.pairs[true], scores=scored.scores[true])
            section.add("distance_correlation_positives", _dependence, cell, edges, attribute)
            continue
        side = side_of(cell.training, attribute)
        for form in FORMS:
            if form.among == "all":
                add_gap(section, replace(form, non_edges=non_edges), scored, attribute, side)
            if cell.permutations and not form.mean_score:
                gap = partial(_gap, cell, form, scored)
                section.add(f"{form.metric}_shuffled", cell.by_chance, gap, attribute)
        overall = Rates.of(top, pair_types(attribute, scored.pairs, side))
        section.add("acceptance_rate_parity_overall", overall.variance)
        section.add("ndkl", _ndkl, cell, ranked, attribute)
        _measure_modularity(section, cell, scored, attribute)


def _auc_among_connected(cell: Cell, scored: ScoredPairs) -> float:
    """Uniform non-edges often touch an isolated node, which makes them easy to tell from edges."""
    connected = (cell.training.degrees[scored.pairs] > 0).all(axis=1)
    return utility.auc(scored.truth[connected], scored.scores[connected])


def _measure_modularity(sheet: Sheet, cell: Cell, scored: ScoredPairs, groups: Categorical) -> None:
    """Of the training graph with the true test edges, and with the accepted pairs instead."""
    edges = cell.training.edges
    true, predicted = (np.vstack([edges, scored.pairs[m]]) for m in (scored.truth, scored.accepted))
    sheet.add("modularity_true", modularity, true, groups)
    sheet.add("modularity_predicted", modularity, predicted, groups)
    sheet.add("modularity_reduction", modularity_reduction, true, predicted, groups)


def _gap(cell: Cell, form: Form, scored: ScoredPairs, attribute: Categorical) -> float:
    return form.rates(scored, attribute, side_of(cell.training, attribute)).gap()


def _dependence(cell: Cell, scored: ScoredPairs, attribute: Continuous) -> float:
    values = pair_values(attribute, scored.pairs, side_of(cell.training, attribute))
    return dependence(values, scored.probabilities if scored.logits else scored.scores, cell.seed)


def _consistency(cell: Cell, scored: ScoredPairs, sample: Ints) -> float:
    rows, (first, second) = neighbourhoods(cell.training), scored.pairs[sample].T
    return consistency(scored.accepted[sample], rows[first] + rows[second], CONSISTENCY_NEIGHBOURS)


def _ndkl(cell: Cell, ranked: Ints, attribute: Categorical) -> float:
    """The target is the share of each pair type among the training edges."""
    edges = cell.training.edges
    types = pair_types(attribute, np.vstack([edges, ranked]), side_of(cell.training, attribute))
    of_edges = types.take(np.arange(len(edges))).sizes
    of_ranked = types.codes[len(edges) :][types.known[len(edges) :]]
    return ndkl(of_ranked[:NDKL_DEPTH], of_edges / max(of_edges.sum(), 1))
