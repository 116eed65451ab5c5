"""Reddit users and where they commented in November 2017. Not yet run on the real file."""

import bz2
import json
from itertools import islice
from pathlib import Path

import numpy as np
from pydantic import Field

from evengraph.arrays import Bools, Ints, Strings
from evengraph.columns import UNKNOWN, Categorical
from evengraph.datasets.declaration import Counts, Dataset, Files, Unpinned
from evengraph.graph import Graph
from evengraph.randomness import stream
from evengraph.traits import AttributeTraits, Traits

COMMENTS = "reddit/RC_2017-11.bz2"
ATTRIBUTES = tuple(f"subreddit_{number}" for number in range(1, 11))
CORE = 10
CANDIDATE_RANKS = slice(5, 106)
COMMENTS_PER_BATCH = 2_000_000


class Params(Unpinned):
    seed: int = Field(0, ge=0)
    """Chooses the ten subreddits that become attributes."""


def load(files: Files, params: Params) -> Graph:
    whole = _read_memberships(files[COMMENTS])
    whole = whole.keep_edges(_edges_of_core(whole))
    in_core = whole.degrees > 0
    chosen = _draw_subreddits(whole, params.seed)
    attributes = {
        name: _membership(whole, subreddit)
        for name, subreddit in zip(ATTRIBUTES, chosen, strict=True)
    }
    # A chosen subreddit's edges are its attribute, so it can't stay in the graph.
    kept = np.setdiff1d(np.flatnonzero(in_core), chosen)
    edges = whole.edges[~np.isin(whole.edges[:, 1], chosen)]
    return Graph.build(
        whole.ids[kept],
        np.searchsorted(kept, edges),
        is_item=np.isin(kept, whole.sides[1]),
        attributes={name: column.take(kept) for name, column in attributes.items()},
        notes=tuple(
            f"{name} is r/{subreddit}, which was removed from the graph."
            for name, subreddit in zip(ATTRIBUTES, whole.ids[chosen], strict=True)
        ),
    )


def _read_memberships(path: Path) -> Graph:
    """Stream the comments, holding the distinct pairs of author and subreddit and one batch."""
    authors: dict[str, int] = {}
    subreddits: dict[str, int] = {}
    keys = np.empty(0, dtype=np.int64)
    with bz2.open(path) as lines:
        comments = (json.loads(line) for line in lines if line.strip())
        new_keys = (
            authors.setdefault(comment["author"], len(authors)) << 32
            | subreddits.setdefault(comment["subreddit"], len(subreddits))
            for comment in comments
            if comment["author"] != "[deleted]"
        )
        while batch := list(islice(new_keys, COMMENTS_PER_BATCH)):
            keys = np.union1d(keys, batch)
    author, subreddit = np.divmod(keys, 1 << 32)
    ids: Strings = np.array([*authors, *subreddits])
    return Graph.build(
        ids,
        np.column_stack([author, len(authors) + subreddit]),
        is_item=np.arange(len(ids)) >= len(authors),
    )


def _edges_of_core(graph: Graph) -> Bools:
    """Peel off nodes with too few edges until none is left. NetworkX would need far more memory."""
    kept = np.ones(graph.n_edges, dtype=bool)
    while True:
        degrees = np.bincount(graph.edges[kept].ravel(), minlength=graph.n_nodes)
        still_kept = kept & (degrees >= CORE)[graph.edges].all(axis=1)
        if still_kept.sum() == kept.sum():
            return kept
        kept = still_kept


def _draw_subreddits(graph: Graph, seed: int) -> Ints:
    """Draw from the large subreddits, skipping the few that nearly everyone is in."""
    _, subreddits = graph.sides
    active = subreddits[graph.degrees[subreddits] > 0]
    candidates = active[np.argsort(-graph.degrees[active], kind="stable")][CANDIDATE_RANKS]
    if len(candidates) < len(ATTRIBUTES):
        raise ValueError(f"its {CORE}-core has only {len(active)} subreddits")
    return stream(seed, "reddit attributes").choice(candidates, len(ATTRIBUTES), replace=False)


def _membership(graph: Graph, subreddit: int) -> Categorical:
    users, _ = graph.sides
    codes = np.full(graph.n_nodes, UNKNOWN, dtype=np.int32)
    codes[users] = 0
    codes[graph.edges[graph.edges[:, 1] == subreddit, 0]] = 1
    return Categorical(codes, ("no", "yes"))


REDDIT = Dataset(
    id="reddit",
    title="Reddit users and subreddits",
    citation="Bose and Hamilton 2019",
    params=Params,
    files=(COMMENTS,),
    traits=lambda _: Traits(
        nodes=385_735,
        edges=7_000_000,
        attributes=dict.fromkeys(ATTRIBUTES, AttributeTraits(groups=2, side="users")),
        bipartite=True,
    ),
    load=load,
    # The published 385,735 nodes and "7M" edges include [deleted] and the ten subreddits.
    published_counts=lambda _: Counts(nodes=(375_000, 385_735), edges=(5_500_000, 8_000_000)),
)
