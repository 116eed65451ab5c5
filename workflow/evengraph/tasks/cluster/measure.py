"""Everything that is measured of a clustering."""

from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.metrics import normalized_mutual_info_score

from evengraph.arrays import Ints
from evengraph.columns import Categorical
from evengraph.metrics.balance import Balance
from evengraph.metrics.modularity import modularity
from evengraph.tasks.cell import Cell
from evengraph.tasks.cluster.hold_out import Reference
from evengraph.tasks.representation import dependence, measure_representation
from evengraph.tasks.sheet import Sheet

NEARLY_ALL = 0.9
BALANCES: dict[str, Callable[[Balance], float]] = {
    "balance": Balance.mean,
    "balance_worst": Balance.worst,
    "balance_proportional": Balance.proportional,
}


def measure(cell: Cell, reference: Reference, members: Ints) -> Sheet:
    sheet, clusters = Sheet(), Categorical.of(map(str, members))
    if clusters.sizes.max() > NEARLY_ALL * len(members):
        sheet = sheet.section(note="one cluster holds nearly all nodes")
    sheet.add("nmi", normalized_mutual_info_score, reference.members, members)
    unweighted = "ignores the edge weights" if cell.training.weighted else ""
    sheet.add("modularity", modularity, cell.training.edges, clusters, note=unweighted)
    sheet.add("largest_cluster", np.max, clusters.sizes / len(members))
    for section, attribute in cell.attributes(sheet):
        if isinstance(attribute, Categorical):
            known = attribute.known
            section.add(
                "attribute_nmi",
                normalized_mutual_info_score,
                attribute.codes[known],
                members[known],
            )
            for metric, form in BALANCES.items():
                of_groups = partial(_balance, form, members)
                section.add(metric, of_groups, attribute)
                if cell.permutations:
                    section.add(f"{metric}_shuffled", cell.by_chance, of_groups, attribute)
        else:
            indicators = np.eye(len(clusters.names))[clusters.codes]
            arguments = attribute.values, indicators, cell.seed
            section.add("distance_correlation_scores", dependence, *arguments)
    measure_representation(sheet, cell, "cluster")
    return sheet


def _balance(form: Callable[[Balance], float], members: Ints, groups: Categorical) -> float:
    return form(Balance.of(members, groups))
