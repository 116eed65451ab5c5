"""A whole study from a cold cache, beside a plain script that takes three of its measures."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from commands import wall, workflow
from harness import header, row
from inputs import first_attribute, load
from peers import plain_study

GRAPHS, SEEDS = ("polblogs", "german", "facebook-e"), 3
"""The plain script's FairOT takes two groups."""
STUDY = {"methods": plain_study.METHODS, "tasks": ["link"], "seeds": list(range(SEEDS))}
STUDY |= {"samplers": ["uniform"], "permutations": 0}
COMPARED = ["auc", "statistical_parity", "representation_bias"]


def run(only: list[str], seeds: int) -> None:
    with TemporaryDirectory() as name:
        folder, graphs = Path(name), only or GRAPHS
        for dataset in graphs:
            graph = load(dataset)
            codes = graph.attributes[first_attribute(graph)[0]].codes
            np.savez(folder / dataset, edges=graph.edges, codes=codes)
        ours = workflow(folder, STUDY | {"datasets": graphs}, "--cores", 2)[0]
        files = [f"{dataset}.npz" for dataset in graphs]
        theirs, printed = wall(folder, sys.executable, plain_study.__file__, SEEDS, *files)
        found = (
            pd.read_parquet(folder / "results/metrics.parquet").groupby("metric")["value"].mean()
        )
        fitting = pd.read_parquet(folder / "results/runs.parquet")["fit_seconds"].sum()
    plain = pd.DataFrame(json.loads(printed.splitlines()[0]))
    header("Wall s", "Ratio", "Of ours, fitting", *COMPARED)
    means = [f"{found[metric]:.3f} / {plain[metric].mean():.3f}" for metric in COMPARED]
    row(f"{ours:.0f} / {theirs:.0f}", f"{theirs / ours:.1f}", f"{fitting / 2 / ours:.0%}", *means)
