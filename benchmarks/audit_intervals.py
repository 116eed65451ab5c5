"""How often an audit's 95% interval for representation bias holds the truth.

    python benchmarks/audit_intervals.py [RUNS]

Vectors are Gaussian, and one group is shifted along one axis. With no shift the truth is 0.5, and
otherwise it is the mean AUC over the runs: what the attacker reaches on graphs of this size.
"""

import sys

import numpy as np

from evengraph.audit.attacks import margin
from evengraph.columns import Categorical
from evengraph.metrics import leakage

CASES = [
    ([50, 50], 0.0),
    ([50, 50], 1.0),
    ([90, 10], 0.0),
    ([1250, 1250], 0.0),
]
DIMENSIONS = 8


def coverage(sizes: list[int], shift: float, runs: int) -> float:
    rng = np.random.default_rng(0)
    groups = Categorical.of(np.repeat(np.arange(len(sizes)), sizes).astype(str))
    figures = []
    for seed in range(runs):
        vectors = rng.normal(size=(sum(sizes), DIMENSIONS))
        vectors[:, 0] += shift * groups.codes
        attack = leakage.attack(vectors, groups, leakage.linear_attacker, seed)
        figures.append((attack.auc, margin(attack)))
    aucs, margins = np.transpose(figures)
    return float((np.abs(aucs - (aucs.mean() if shift else 0.5)) <= margins).mean())


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 200
    for sizes, shift in CASES:
        print(f"Groups of {sizes}, shift {shift}: {coverage(sizes, shift, runs):.1%}", flush=True)
