"""Measure `evengraph audit` on 100,000 nodes and 1,000,000 edges, from CSV files to the page.

Usage: OMP_NUM_THREADS=1 python benchmarks/audit_memory.py [further flags of the audit]
"""

import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

NODES, EDGES, DIMENSIONS = 100_000, 1_000_000, 64


def write_inputs(folder):
    """Heavy-tailed degrees, and two groups that the vectors partly reveal."""
    rng = np.random.default_rng(0)
    ids, groups = np.char.add("n", np.arange(NODES).astype(str)), rng.integers(2, size=NODES)
    appeal = np.arange(1, NODES + 1) ** -0.5
    ends = np.sort(rng.choice(NODES, (2 * EDGES, 2), p=appeal / appeal.sum()), axis=1)
    edges = rng.permutation(np.unique(ends[ends[:, 0] != ends[:, 1]], axis=0))[:EDGES]
    vectors = rng.normal(size=(NODES, DIMENSIONS)) + 0.1 * groups[:, None]
    pd.DataFrame(ids[edges], columns=["source", "target"]).to_csv(folder / "edges.csv", index=False)
    pd.DataFrame({"id": ids, "group": groups}).to_csv(folder / "nodes.csv", index=False)
    table = pd.DataFrame(vectors, pd.Index(ids, name="id")).add_prefix("x")
    table.to_csv(folder / "vectors.csv", float_format="%.6f")


def main():
    flags = (
        "--edges edges.csv --nodes nodes.csv --sensitive group --embedding vectors.csv --out out"
    )
    command = [Path(sys.executable).with_name("evengraph"), "audit", *flags.split(), *sys.argv[1:]]
    with TemporaryDirectory() as folder:
        write_inputs(Path(folder))
        subprocess.run(command, cwd=folder, check=True)
        for path in sorted(Path(folder, "out").iterdir()):
            print(f"{path.name}: {path.stat().st_size / 2**20:.1f} MiB")
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = used.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
    print(f"Peak memory {peak:.2f} GiB, {used.ru_utime + used.ru_stime:.0f} CPU s")


if __name__ == "__main__":
    main()
