"""The walk methods, a whole cell and the audit at a million nodes, and at a tenth of that."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from cells import whole_cell
from evengraph.cli import app
from evengraph.contract.cells import stage
from harness import Outcome, header, measure, row
from inputs import fit_ours, load
from worker import timed

NODES, DEGREE = (100_000, 1_000_000), 20
WALKS = {"walks_per_node": 1, "walk_length": 20}
FITS = "fairwalk", "crosswalk", "fairdrop+node2vec"
DIMENSIONS = 64
AUDIT = "--edges edges.csv --nodes nodes.csv --sensitive group --embedding vectors.parquet"


def write_inputs(folder: Path, nodes: int) -> None:
    """With vectors that partly reveal the groups."""
    graph = load("generator", nodes=nodes, degree=DEGREE)
    ids, groups = pd.Series(graph.ids, dtype="category"), graph.attributes["group"].codes
    ends = {end: ids.array[graph.edges[:, i]] for i, end in enumerate(["source", "target"])}
    pd.DataFrame(ends).to_csv(folder / "edges.csv", index=False)
    pd.DataFrame({"id": graph.ids, "group": groups}).to_csv(folder / "nodes.csv", index=False)
    vectors = np.random.default_rng(0).normal(size=(nodes, DIMENSIONS)) + 0.1 * groups[:, None]
    table = pd.DataFrame(vectors, pd.Index(graph.ids, name="id"), dtype=np.float32).add_prefix("x")
    table.reset_index().to_parquet(folder / "vectors.parquet")


def audit(folder: Path) -> None:
    flags = [str(folder / word) if "." in word else word for word in AUDIT.split()]
    with timed():
        status = app(["audit", *flags, "--out", str(folder / "out")], standalone_mode=False)
    assert not status


def audited(nodes: int) -> Outcome:
    with TemporaryDirectory() as folder:
        write_inputs(Path(folder), nodes)
        return measure(audit, Path(folder))


def fitted(chain: str, nodes: int) -> Outcome:
    view = stage("link", "split")(load("generator", nodes=nodes, degree=DEGREE), 0)
    return measure(fit_ours, chain, WALKS, view, 0)


def report(work: str, small: Outcome, large: Outcome) -> None:
    memory = f"{large.peak_mb / 2**10:.1f}", f"{large.peak_mb / small.peak_mb:.0f}×"
    row(work, f"{large.seconds:.0f}", f"{large.seconds / small.seconds:.0f}×", *memory)


def run(only: list[str], seeds: int) -> None:
    header("Work", "CPU s", "Growth", "Peak GiB", "Growth")
    for work in only or ["cell", *FITS, "audit"]:
        if work == "audit":
            report("`evengraph audit`, from files to the page", *map(audited, NODES))
        elif work == "cell":
            dials = ({"nodes": nodes, "degree": DEGREE} for nodes in NODES)
            small, large = (measure(whole_cell, "node2vec", WALKS, "generator", d) for d in dials)
            report("A whole `node2vec` cell", small, large)
            for name, seconds in large.result.items():
                row(f"– {name}", f"{seconds:.0f}", f"{seconds / small.result[name]:.0f}×", "", "")
        else:
            report(f"`{work}`, the fit", *(fitted(work, nodes) for nodes in NODES))
