"""The measures that every task takes of the graph and of the embedding."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from evengraph.arrays import Floats
from evengraph.columns import Categorical
from evengraph.graph import Graph
from evengraph.metrics import individual, leakage
from evengraph.metrics.dependence import corrected_distance_correlation
from evengraph.metrics.mixing import assortativity
from evengraph.randomness import stream
from evengraph.tasks.cell import QUADRATIC_SAMPLE, Cell
from evengraph.tasks.inform_bias import measure_inform_bias
from evengraph.tasks.sheet import Sheet, left_out
from evengraph.traits import count_unknown

CONSISTENCY_NEIGHBOURS = 5


def measure_representation(sheet: Sheet, cell: Cell, task: str) -> None:
    links = cell.training.links
    sheet.add("isolated_nodes", np.sum, cell.training.degrees == 0)
    measure_inform_bias(sheet, cell, task)
    sheet.add("individual_bias", lambda: individual.individual_bias(cell.vectors(), links))
    sheet.add(
        "individual_bias_relative",
        lambda: individual.relative_individual_bias(cell.vectors(), links),
    )
    sheet.add(
        "individual_score_mean", lambda: individual.one_hop_scores(cell.vectors(), links).mean()
    )
    for section, attribute in cell.attributes(sheet):
        section.add("unknown_nodes", count_unknown, cell.training, attribute)
        section.add("assortativity", assortativity, cell.repaired, attribute)
        if isinstance(attribute, Categorical):
            _measure_leakage(section, cell, attribute)
        else:
            section.add("distance_correlation", _leakage_of_values, cell, attribute.values)


def dependence(values: Floats, outputs: Floats, seed: int) -> float:
    """Distance correlation over a sample of the rows whose value is known."""
    known = np.flatnonzero(~np.isnan(values))
    rows = stream(seed, "distance correlation").permutation(known)[:QUADRATIC_SAMPLE]
    return corrected_distance_correlation(values[rows], outputs[rows])


def neighbourhoods(graph: Graph) -> sparse.csr_array:
    """Unit-length rows of a node and its neighbours: a space that no method has changed."""
    return sparse.csr_array(normalize(graph.links + sparse.eye_array(graph.n_nodes)))


def _leakage_of_values(cell: Cell, values: Floats) -> float:
    return dependence(values, cell.vectors(), cell.seed)


def _measure_leakage(sheet: Sheet, cell: Cell, attribute: Categorical) -> None:
    def attack(groups: Categorical, attacker: leakage.Attacker) -> float:
        return leakage.representation_bias(cell.vectors(), groups, attacker, cell.seed)

    lone = [name for name, size in zip(attribute.names, attribute.sizes, strict=True) if size < 2]
    sheet = sheet.section(note=left_out(lone))
    name = "representation_bias"
    linear = sheet.add(name, attack, attribute, leakage.linear_attacker)
    nonlinear = sheet.add(f"{name}_nonlinear", attack, attribute, leakage.nonlinear_attacker)
    if linear is None or nonlinear is None:
        for form in ("distance", "shuffled", "p_value")[: 3 if cell.permutations else 1]:
            sheet.add_undefined(f"{name}_{form}", "there is no representation bias to compare")
        return
    sheet.add(f"{name}_distance", max, abs(linear - 0.5), abs(nonlinear - 0.5))
    if nulls := [attack(groups, leakage.null_attacker) for groups in cell.shuffled(attribute)]:
        sheet.add(f"{name}_shuffled", np.mean, nulls)
        sheet.add(f"{name}_p_value", leakage.permutation_p_value, linear, nulls)
