"""Estimate a job's memory and time from the size of its graph and from its method.

The figures are rounded up from measurements on LastFM (GloVe's memory, at Pokec's size).
`benchmarks/estimates.py` checks them.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from evengraph.study.jobs import Job
from evengraph.study.plan import Plan

LASTFM_NODES, LASTFM_EDGES = 7_624, 27_806
LIBRARIES_MB, START_SECONDS = 1_000, 10
SLOWER_MACHINE = 3
WIDTH = ("dim", "hidden", "heads", "walks_per_node", "walk_length", "negatives", "partners")
LENGTH = ("epochs", "steps", "rounds", "window")
"""Parameters that time grows with. Memory grows with the first kind only."""


@dataclass(frozen=True)
class Cost:
    """On LastFM, with default parameters."""

    seconds: float
    mb: float
    """Beyond the libraries."""
    by_edges: bool = True
    """Whether it grows with the edges, or only with the nodes."""


LIGHT, NETWORK, WALKS = Cost(3, 50), Cost(25, 150), Cost(100, 100, by_edges=False)
UNKNOWN_METHOD = Cost(100, 300)
STAGES = {
    "measure": Cost(30, 100, by_edges=False),
    "diagnose": Cost(30, 100, by_edges=False),
    "draw_graph": Cost(10, 30),
}
METHODS = {
    **dict.fromkeys(("adamic-adar", "constant", "degree", "features", "random"), LIGHT),
    **dict.fromkeys(("eigenmaps", "hope", "maxent", "pagerank", "spectral", "svd"), LIGHT),
    **dict.fromkeys(("fairdrop", "flip-greedy", "inform-result", "leace", "rerank"), LIGHT),
    **dict.fromkeys(("appnp", "fairadj", "gae", "gat", "gcn", "hgcn", "sage", "sgc"), NETWORK),
    **dict.fromkeys(("dkge", "inform-graph", "inform-model", "line", "uge", "vgae"), NETWORK),
    **dict.fromkeys(("cf-augment", "cf-pairing", "fairgnn", "nifty"), NETWORK),
    **dict.fromkeys(("crosswalk", "deepwalk", "fairwalk", "node2vec"), WALKS),
    **dict.fromkeys(("glove", "monet"), Cost(25, 600, by_edges=False)),
    **dict.fromkeys(("cfc", "cne", "debayes", "poincare", "sdne"), Cost(100, 200)),
    "fairot": Cost(70, 1_000, by_edges=False),
    "fipr": Cost(70, 500),
    "flip": Cost(150, 300, by_edges=False),
}


@dataclass(frozen=True)
class Estimate:
    seconds: int
    mem_mb: int
    gpu: bool


def estimate(job: Job, plan: Plan) -> Estimate:
    graph = graph_of(job).path
    traits = next(known.traits for known in plan.graphs.values() if known.job.path == graph)
    cost, width, length = STAGES.get(job.stage, LIGHT), 1.0, 1.0
    params = job.settings.get("params", {})
    if job.inputs and (method := plan.methods.get(job.settings.get("id", ""))):
        cost = METHODS.get(method.value.id, UNKNOWN_METHOD)
        defaults = {name: field.default for name, field in method.value.params.model_fields.items()}
        width, length = (_above(defaults, params, names) for names in (WIDTH, LENGTH))
    size = traits.nodes / LASTFM_NODES
    with_edges = (size + traits.edges / LASTFM_EDGES) / 2
    size = with_edges if cost.by_edges else size
    seconds = SLOWER_MACHINE * cost.seconds * size * width * length
    return Estimate(
        seconds=math.ceil(min(START_SECONDS + seconds, plan.study.time_limit_minutes * 60)),
        mem_mb=math.ceil(LIBRARIES_MB + LIGHT.mb * with_edges + cost.mb * size * width),
        gpu=str(params.get("device")).startswith("cuda"),
    )


def graph_of(job: Job) -> Job:
    return next(earlier for earlier in job.lineage if earlier.stage == "graph")


def _above(defaults: Mapping[str, Any], params: Mapping[str, Any], names: tuple[str, ...]) -> float:
    """How many times the defaults' work the parameters ask for."""
    pairs = [(params.get(name), defaults.get(name)) for name in names]
    return math.prod(
        max(given / default, 1)
        for given, default in pairs
        if isinstance(given, int) and isinstance(default, int) and default > 0
    )
