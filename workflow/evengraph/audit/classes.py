"""What is measured of ready-made predictions of nodes' classes."""

from functools import partial

import numpy as np

from evengraph.audit.predictions import NO_TRUTH, measure_auc
from evengraph.audit.sheet import AuditSheet
from evengraph.columns import Categorical, Continuous
from evengraph.datasets.custom.predictions import PredictedClasses
from evengraph.metrics.bootstrap import gap_interval, smallest_ratio_interval
from evengraph.metrics.classes import class_rates, fairness
from evengraph.tasks.one_class import one_class_note
from evengraph.tasks.sheet import left_out

RATES = {
    "selected": "statistical_parity",
    "true_positive": "equal_opportunity",
    "false_positive": "false_positive_rate",
}
"""Each kind of rate, and its name in the table of groups."""
COMPARED = {
    "statistical_parity": ["selected"],
    "disparate_impact": ["selected"],
    "equal_opportunity": ["true_positive"],
    "equalised_odds": ["true_positive", "false_positive"],
}


def measure_classes(sheet: AuditSheet, given: PredictedClasses) -> None:
    label, known = given.label, given.label.known
    sheet = sheet.section(note=one_class_note(given.predicted))
    sheet.add_mean("accuracy", (given.predicted == label.codes)[known].astype(float), NO_TRUTH)
    scores = None if given.scores is None or label.positive is None else given.scores[known]
    measure_auc(sheet, label.codes[known] == label.positive, scores)
    if label.positive is not None:
        sheet.add_mean("positive_rate", (given.predicted == label.positive).astype(float), "")
    for section, attribute in sheet.attributes():
        if isinstance(attribute, Continuous):
            outputs = (
                np.eye(len(label.names))[given.predicted] if given.scores is None else given.scores
            )
            values = attribute.values[given.nodes]
            section.add_dependence("distance_correlation_scores", values, outputs)
        else:
            _measure_groups(section, given, attribute.take(given.nodes))


def _measure_groups(sheet: AuditSheet, given: PredictedClasses, groups: Categorical) -> None:
    per_class, bootstrap = class_rates(given.label, given.predicted, groups), sheet.bootstrap()
    labelled, resampled = given.label.known.any(), []
    for name, of_class in per_class.items():
        for kind in list(RATES)[: 3 if labelled else 1]:
            rates = getattr(of_class, kind)
            resampled.append((kind, rates, draws := bootstrap.of_decisions(rates)))
            sheet.add_groups(RATES[kind] + f"_class_{name}" * (len(per_class) > 1), rates, draws)
    for metric, kinds in COMPARED.items():
        used = [(rates, draws) for kind, rates, draws in resampled if kind in kinds]
        if not used:
            sheet.add_undefined(metric, NO_TRUTH)
            continue
        note = left_out(sorted({name for rates, _ in used for name in rates.left_out}))
        of_groups = partial(fairness, metric, given.label, given.predicted)
        sheet.add(metric, of_groups, groups, note=note)
        interval = smallest_ratio_interval if metric == "disparate_impact" else gap_interval
        sheet.bound(metric, interval([(rates.values, draws) for rates, draws in used]))
        if sheet.options.permutations:
            sheet.add(f"{metric}_shuffled", sheet.cell.by_chance, of_groups, groups)
