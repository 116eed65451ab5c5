"""Give every node its k best new links, and see which groups they lead to."""

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical
from evengraph.graph import Graph
from evengraph.methods.fitted import Scorer
from evengraph.metrics.ranking import top_k_counts
from evengraph.metrics.rates import Rates
from evengraph.traits import recommendable_attributes, side_of

SCORES_AT_ONCE = 1_000_000
EVERY = slice(None)


def recommended_groups(
    graph: Graph, scorer: Scorer, k: int, rows: Ints | slice = EVERY
) -> dict[str, Floats]:
    """Per attribute that targets carry: how many of each source's k picks fall in each group."""
    sources, targets = graph.sides[0][rows], graph.sides[1]
    columns = slice(targets[0], targets[-1] + 1)
    members = {
        name: (attribute.codes[columns].astype(np.int32), len(attribute.names))
        for name, attribute in recommendable_attributes(graph).items()
    }
    if not members:
        return {}
    excluded = (graph.adjacency + sparse.eye_array(graph.n_nodes)).tocsr()[:, columns]
    counts: dict[str, list[Floats]] = {name: [] for name in members}
    block_size = max(128, SCORES_AT_ONCE // len(targets))
    for block in np.split(sources, range(block_size, len(sources), block_size)):
        # Single precision lets equal scores tie, however the matrix product rounded them.
        scores = scorer.score_block(block, columns).astype(np.float32, order="C")
        scores[excluded[block].nonzero()] = -np.inf
        for name, groups in members.items():
            counts[name].append(top_k_counts(scores, k, *groups))
    return {name: np.vstack(parts) for name, parts in counts.items()}


class GroupPairs:
    """The ordered pairs of groups, and how many pairs of nodes each has."""

    def __init__(self, graph: Graph, attribute: Categorical) -> None:
        sources, targets = graph.sides
        starts, self.target_sizes = attribute.take(sources), attribute.take(targets).sizes
        if side_of(graph, attribute) == "items":
            starts = Categorical(np.zeros(len(sources), dtype=np.int32), ("users",))
        self._possible: Ints = np.outer(starts.sizes, self.target_sizes)
        if not graph.bipartite:
            self._possible -= np.diag(starts.sizes)
        self._members = _indicator(starts)
        self._names = tuple(f"{start} → {end}" for start in starts.names for end in attribute.names)

    def acceptance_rates(self, picks: Floats, rows: Ints | slice = EVERY) -> Rates:
        """Recommendations per pair. The picks of some `rows` must be scaled up to stand for all."""
        with np.errstate(invalid="ignore"):
            rates = (self._members[rows].T @ picks) / self._possible
        return Rates(self._names, rates.ravel(), self._possible.ravel())


def _indicator(groups: Categorical) -> sparse.csr_array:
    rows = np.flatnonzero(groups.known)
    shape = (len(groups.codes), len(groups.names))
    return sparse.csr_array((np.ones(len(rows)), (rows, groups.codes[rows])), shape=shape)
