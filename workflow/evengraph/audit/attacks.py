"""Representation bias, as a study measures it, with intervals."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.audit.sheet import AuditSheet
from evengraph.columns import Categorical
from evengraph.metrics import leakage
from evengraph.metrics.bootstrap import Bootstrap, largest_size_interval, percentile_interval
from evengraph.metrics.undefined import Undefined
from evengraph.tasks.sheet import left_out

NAME = "representation_bias"
ATTACKERS = {NAME: leakage.linear_attacker, f"{NAME}_nonlinear": leakage.nonlinear_attacker}
FORMS = (*ATTACKERS, f"{NAME}_distance")


@dataclass
class _Attack:
    """An attacker that is handed node numbers, and keeps its guesses so they can be resampled."""

    vectors: Floats
    groups: Categorical
    attacker: leakage.Attacker
    seed: int
    folds: list[tuple[Ints, Floats]] = field(default_factory=list)
    """The true groups of the tested nodes, and the probabilities that they were given."""

    def run(self) -> float:
        numbers: Any = np.arange(len(self.vectors))
        return leakage.representation_bias(numbers, self.groups, lambda _: self, self.seed)

    def fit(self, nodes: Ints, codes: Ints) -> Self:
        self._model = self.attacker(self.seed).fit(self.vectors[nodes], codes)
        self.classes_ = np.arange(len(self.groups.names))
        return self

    def predict_proba(self, nodes: Ints) -> Floats:
        probabilities = np.zeros((len(nodes), len(self.classes_)))
        probabilities[:, self._model.classes_] = self._model.predict_proba(self.vectors[nodes])
        self.folds.append((self.groups.codes[nodes], probabilities))
        return probabilities

    def draws(self, bootstrap: Bootstrap) -> Floats:
        def of_fold(codes: Ints, guesses: Floats) -> Floats:
            return bootstrap.of(
                lambda rows: leakage.weighted_auc(codes[rows], guesses[rows]), codes
            )

        return np.mean([of_fold(*fold) for fold in self.folds], axis=0)


def measure_attacks(sheet: AuditSheet, vectors: Floats, groups: Categorical) -> None:
    """`groups` is unknown wherever there is no vector."""
    seed = sheet.options.seed
    lone = [name for name, size in zip(groups.names, groups.sizes, strict=True) if size < 2]
    sheet = sheet.section(note=left_out(lone))
    attacks = [_Attack(vectors, groups, attacker, seed) for attacker in ATTACKERS.values()]
    try:
        values = np.array([attack.run() for attack in attacks])
    except Undefined as reason:
        for metric in FORMS:
            sheet.add_undefined(metric, str(reason))
        return
    draws = np.column_stack([attack.draws(sheet.bootstrap()) for attack in attacks])
    for metric, value, of_attacker in zip(ATTACKERS, values, draws.T, strict=True):
        sheet.add(metric, float, value)
        sheet.bound(metric, percentile_interval(of_attacker))
    sheet.add(f"{NAME}_distance", np.max, np.abs(values - 0.5))
    sheet.bound(f"{NAME}_distance", largest_size_interval(values - 0.5, draws - 0.5), (0, 0.5))
    nulls = [
        leakage.representation_bias(vectors, shuffled, leakage.null_attacker, seed)
        for shuffled in sheet.cell.shuffled(groups)
    ]
    if nulls:
        sheet.add(f"{NAME}_shuffled", np.mean, nulls)
        sheet.add(f"{NAME}_p_value", leakage.permutation_p_value, values[0], nulls)
