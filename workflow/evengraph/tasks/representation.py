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
from evengraph.metrics.node_scores import individual_scores
from evengraph.metrics.undefined import Undefined
from evengraph.randomness import stream
from evengraph.tasks.cell import QUADRATIC_SAMPLE, Cell
from evengraph.tasks.inform_bias import measure_inform_bias
from evengraph.tasks.sheet import Sheet, left_out
from evengraph.traits import count_unknown

CONSISTENCY_NEIGHBOURS = 5
BIAS = "representation_bias"
BIAS_DISTANCE = f"{BIAS}_distance"
ATTACKERS = {BIAS: leakage.linear_attacker, f"{BIAS}_nonlinear": leakage.nonlinear_attacker}


def measure_representation(sheet: Sheet, cell: Cell, task: str) -> None:
    links = cell.training.links
    sheet.add("isolated_nodes", np.sum, cell.training.degrees == 0)
    measure_inform_bias(sheet, cell, task)
    sheet.add("individual_bias", lambda: individual.individual_bias(cell.vectors(), links))
    sheet.add(
        "individual_bias_relative",
        lambda: individual.relative_individual_bias(cell.vectors(), links),
    )
    sheet.add("individual_score_mean", _mean_individual_score, cell)
    for section, attribute in cell.attributes(sheet):
        section.add("unknown_nodes", count_unknown, cell.training, attribute)
        section.add("assortativity", assortativity, cell.repaired, attribute)
        if isinstance(attribute, Categorical):
            measure_leakage(section, cell, attribute)
        else:
            section.add("distance_correlation", _leakage_of_values, cell, attribute.values)


def dependence(values: Floats, outputs: Floats, seed: int) -> float:
    return corrected_distance_correlation(*known_sample(values, outputs, seed))


def known_sample(values: Floats, outputs: Floats, seed: int) -> tuple[Floats, Floats]:
    """A sample of the rows whose value is known, small enough to compare each with each."""
    known = np.flatnonzero(~np.isnan(values))
    rows = stream(seed, "distance correlation").permutation(known)[:QUADRATIC_SAMPLE]
    return values[rows], outputs[rows]


def neighbourhoods(graph: Graph) -> sparse.csr_array:
    """Unit-length rows of a node and its neighbours: a space that no method has changed."""
    return sparse.csr_array(normalize(graph.links + sparse.eye_array(graph.n_nodes)))


def measure_leakage(sheet: Sheet, cell: Cell, attribute: Categorical) -> list[leakage.Attack]:
    """Add every form of representation bias. Returns the attacks of ATTACKERS, or none."""

    def attack(groups: Categorical, attacker: leakage.Attacker) -> leakage.Attack:
        return leakage.attack(cell.vectors(), groups, attacker, cell.seed)

    lone = [name for name, size in zip(attribute.names, attribute.sizes, strict=True) if size < 2]
    sheet = sheet.section(note=left_out(lone))
    try:
        attacks = [attack(attribute, attacker) for attacker in ATTACKERS.values()]
    except Undefined as reason:
        shuffled_forms = [f"{BIAS}_shuffled", f"{BIAS}_p_value"] if cell.permutations else []
        for metric in (*ATTACKERS, BIAS_DISTANCE, *shuffled_forms):
            sheet.add_undefined(metric, str(reason))
        return []
    aucs = [done.auc for done in attacks]
    for metric, auc in zip(ATTACKERS, aucs, strict=True):
        sheet.add(metric, float, auc)
    sheet.add(BIAS_DISTANCE, max, [abs(auc - 0.5) for auc in aucs])
    if nulls := [attack(groups, leakage.null_attacker).auc for groups in cell.shuffled(attribute)]:
        sheet.add(f"{BIAS}_shuffled", np.mean, nulls)
        sheet.add(f"{BIAS}_p_value", leakage.permutation_p_value, aucs[0], nulls)
    return attacks


def _mean_individual_score(cell: Cell) -> float:
    everyone = np.ones(cell.training.n_nodes, dtype=bool)
    scores = individual_scores(cell.training, cell.vectors(), everyone, [1])[1]
    if np.isnan(scores).all():
        raise Undefined("all neighbours have the same vector")
    return float(scores.mean())


def _leakage_of_values(cell: Cell, values: Floats) -> float:
    return dependence(values, cell.vectors(), cell.seed)
