"""Everything that is measured of a predictor of triples."""

import numpy as np

from evengraph.arrays import Floats
from evengraph.columns import Categorical
from evengraph.metrics.rates import Rates
from evengraph.tasks.cell import Cell
from evengraph.tasks.representation import dependence, measure_representation
from evengraph.tasks.sheet import Sheet, left_out
from evengraph.tasks.triple.hold_out import HeldOutTriples

HITS_AT = (1, 3, 10)


def measure(cell: Cell, held_out: HeldOutTriples, predictions: dict[str, Floats]) -> Sheet:
    sheet = Sheet()
    for name, triples in held_out.evaluated.items():
        suffix = "" if name == "test" else f"_{name}"
        section = sheet.section(suffix=suffix, note="filtered, among all entities")
        ranks, asked_about = predictions[name].ravel(), triples[:, ::2].ravel()
        section.add("mrr", np.mean, 1 / ranks)
        for k in HITS_AT:
            section.add(f"hits_at_{k}", np.mean, ranks <= k)
        for of_attribute, attribute in cell.attributes(section):
            if isinstance(attribute, Categorical):
                rates = Rates.of(1 / ranks, attribute.take(asked_about))
                of_attribute.add("mrr_gap", rates.gap, note=left_out(rates.left_out))
                of_attribute.add_rates("mrr_gap", rates)
            else:
                entities, of_query = np.unique(asked_about, return_inverse=True)
                mrr = np.bincount(of_query, 1 / ranks) / np.bincount(of_query)
                arguments = attribute.values[entities], mrr, cell.seed
                of_attribute.add("distance_correlation_scores", dependence, *arguments)
    measure_representation(sheet, cell, "triple")
    return sheet
