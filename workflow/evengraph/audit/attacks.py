"""Representation bias, as a study measures it, with intervals."""

from dataclasses import replace

import numpy as np
from scipy import stats

from evengraph.arrays import Floats
from evengraph.audit.sheet import AuditSheet
from evengraph.columns import Categorical
from evengraph.methods.fitted import Fitted
from evengraph.metrics import influence, leakage
from evengraph.metrics.bootstrap import LEVEL
from evengraph.tasks.representation import ATTACKERS, BIAS_DISTANCE, measure_leakage

FORMS = (*ATTACKERS, BIAS_DISTANCE)


def measure_attacks(sheet: AuditSheet, vectors: Floats, groups: Categorical) -> None:
    """`groups` is unknown wherever there is no vector."""
    attacks = measure_leakage(sheet, replace(sheet.cell, fitted=Fitted(embedding=vectors)), groups)
    if not (attacks and sheet.options.resamples):
        return
    for metric, attack in zip(ATTACKERS, attacks, strict=True):
        reach = margin(attack)
        sheet.bound(metric, (attack.auc - reach, attack.auc + reach))
    # Either attacker can be the worse, so they share the chance of a miss.
    reaches = np.array([margin(attack, miss=(1 - LEVEL) / len(attacks)) for attack in attacks])
    distances = np.abs([attack.auc - 0.5 for attack in attacks])
    sheet.bound(BIAS_DISTANCE, (max(distances - reaches), max(distances + reaches)), (0, 0.5))


def margin(attack: leakage.Attack, miss: float = 1 - LEVEL) -> float:
    """Half the width of an interval for the attacker's AUC, from DeLong's variance."""
    codes, parts = attack.codes, influence.on_attack(attack)
    sizes = np.unique(codes, return_counts=True)[1]
    # However cleanly these few pairs of different groups were ordered, the next could go wrong.
    pairs = min(len(codes) - sizes.max(), len(codes) // 2)
    least = max(attack.auc, 1 - attack.auc) * (1 - (miss / 2) ** (1 / pairs))
    freedoms = np.maximum(sizes - 1, 1)
    variances = sizes**2 / freedoms * [parts[codes == code].var() for code in np.unique(codes)]
    if not variances.any():
        return float(least)
    # Two folds are each in the other's training set, so a chance likeness between them counts
    # twice. On noise that doubles the variance if all folds are tested.
    repeats = 1 + (len(attack.folds) - 1) / (leakage.FOLDS - 1)
    welch = variances.sum() ** 2 / (variances**2 / freedoms).sum()
    return float(max(stats.t.isf(miss / 2, welch) * np.sqrt(repeats * variances.sum()), least))
