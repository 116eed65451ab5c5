"""Representation bias: how well an attacker tells a node's group from its vector."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier

from evengraph.arrays import Floats, Ints
from evengraph.classifier import Logistic
from evengraph.columns import Categorical
from evengraph.metrics.undefined import Undefined
from evengraph.metrics.utility import auc
from evengraph.randomness import library_seed, stratified_folds, stream

FOLDS = 5
ENOUGH_TESTED = 1_000
"""Further folds are run only until this many nodes have been tested."""
MOST_NODES = 25_000

Attacker = Callable[[int], Any]


def linear_attacker(seed: int) -> Any:
    return Logistic()


def null_attacker(seed: int) -> Any:
    """For shuffled groups, where there is nothing to tune for and many fits to make."""
    return Logistic(penalties=[100.0])


def nonlinear_attacker(seed: int) -> Any:
    return ExtraTreesClassifier(min_samples_leaf=3, random_state=library_seed(seed, "attacker"))


def weighted_auc(codes: Ints, probabilities: Floats) -> float:
    """AUC of each group against the rest, weighted by the group's share. Chance is 0.5."""
    groups, sizes = np.unique(codes, return_counts=True)
    return float(np.average([auc(codes == g, probabilities[:, g]) for g in groups], weights=sizes))


@dataclass(frozen=True, eq=False)
class Attack:
    folds: list[tuple[Ints, Floats]]
    """For each tested fold, its nodes' true groups and the probabilities that they were given."""

    @property
    def auc(self) -> float:
        """Representation bias: the weighted AUC, averaged over the folds."""
        return float(np.mean([weighted_auc(*fold) for fold in self.folds]))

    @property
    def codes(self) -> Ints:
        return np.concatenate([codes for codes, _ in self.folds])


def attack(vectors: Floats, groups: Categorical, attacker: Attacker, seed: int) -> Attack:
    """Guess each fold's groups, having learnt from the other folds.

    Unknown nodes are left out, as is a group of one, which can't be both learnt and tested.
    """
    rng = stream(seed, "attacker folds")
    usable = np.flatnonzero(np.isin(groups.codes, np.flatnonzero(groups.sizes >= 2)))
    nodes = rng.permutation(usable)[:MOST_NODES]
    vectors, codes = vectors[nodes], groups.codes[nodes]
    folds = stratified_folds(codes, FOLDS, rng)
    guessed, tested = [], 0
    for fold in range(FOLDS):
        test = folds == fold
        if len(np.unique(codes[test])) < 2 or len(np.unique(codes[~test])) < 2:
            continue
        model = attacker(seed).fit(vectors[~test], codes[~test])
        probabilities = np.zeros((test.sum(), len(groups.names)))
        probabilities[:, model.classes_] = model.predict_proba(vectors[test])
        guessed.append((codes[test], probabilities))
        tested += test.sum()
        if tested >= ENOUGH_TESTED:
            break
    if not guessed:
        raise Undefined("too few nodes in two groups to fit and test an attacker")
    return Attack(guessed)


def permutation_p_value(observed: float, nulls: list[float]) -> float:
    return (1 + sum(null >= observed for null in nulls)) / (len(nulls) + 1)
