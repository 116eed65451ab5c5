"""The one graph type."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from evengraph.arrays import Bools, Floats, Ints, Strings
from evengraph.columns import Attribute, Categorical, Label, Outcome
from evengraph.errors import InputError


@dataclass(frozen=True, eq=False)
class Graph:
    """A simple graph with what is known of its nodes. Row i of everything belongs to `ids[i]`.

    Build one with `Graph.build`, which puts nodes and edges in a canonical order, so that no
    result depends on the order of a file's rows.
    """

    ids: Strings
    edges: Ints
    """Shape (m, 2), sorted, no loops or repeats. If undirected, the smaller index is first."""
    weights: Floats
    """One per edge, positive. All 1 on an unweighted graph."""
    directed: bool = False
    is_item: Bools | None = None
    """On a two-sided graph, the side of each node. Users come first; an id may be on both sides."""
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    """The sensitive attributes."""
    features: sparse.csr_array | None = None
    """Never includes a sensitive attribute or the label. A missing value is a stored NaN."""
    label: Label | None = None
    outcome: Outcome | None = None
    triples: Ints | None = None
    """In a knowledge graph, the rows (head, relation, tail) that the edges summarise."""
    relations: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    """What was merged, dropped or added on the way from the files."""
    loops: Floats | None = None
    """Each node's weight on itself, where a loader was asked to keep it. Only for ranking."""

    @classmethod
    def build(
        cls,
        ids: Strings,
        edges: Ints,
        *,
        weights: Floats | None = None,
        directed: bool = False,
        is_item: Bools | None = None,
        attributes: Mapping[str, Attribute] | None = None,
        features: Floats | sparse.sparray | None = None,
        label: Label | None = None,
        outcome: Outcome | None = None,
        relations: Categorical | None = None,
        notes: tuple[str, ...] = (),
    ) -> Self:
        """Build a graph from rows in any order. `edges` holds positions in `ids`.

        Loops and zero weights are dropped and repeats merged, adding their weights if any.
        `relations`, one per row of `edges`, makes it a knowledge graph.
        """
        ids = np.asarray(ids, dtype=np.str_)
        side = np.zeros(len(ids), dtype=bool) if is_item is None else np.asarray(is_item)
        order = np.lexsort((ids, np.char.str_len(ids), side))
        ids, side = ids[order], side[order]
        repeated = (ids[1:] == ids[:-1]) & (side[1:] == side[:-1])
        if repeated.any():
            raise InputError(f"The id {str(ids[1:][repeated][0])!r} names two nodes.")
        edges = np.argsort(order)[np.asarray(edges, dtype=np.int64).reshape(-1, 2)]
        if is_item is not None and (side[edges[:, 0]] == side[edges[:, 1]]).any():
            raise InputError("On a two-sided graph every edge must join a user and an item.")
        triples = None
        if relations is not None:
            triples = np.column_stack([edges[:, 0], relations.codes, edges[:, 1]])
            triples = np.unique(triples[edges[:, 0] != edges[:, 1]], axis=0)
        edges, weights, changes = _simplify(edges, weights, len(ids), directed)
        return cls(
            ids=ids,
            edges=edges,
            weights=weights,
            directed=directed,
            is_item=None if is_item is None else side,
            attributes={name: column.take(order) for name, column in (attributes or {}).items()},
            features=None if features is None else sparse.csr_array(features, dtype=float)[order],
            label=None if label is None else label.take(order),
            outcome=None if outcome is None else outcome.take(order),
            triples=triples,
            relations=relations.names if relations else (),
            notes=notes + changes,
        )

    @property
    def n_nodes(self) -> int:
        return len(self.ids)

    @property
    def n_edges(self) -> int:
        return len(self.edges)

    @property
    def n_pairs(self) -> int:
        """The unordered pairs that could be linked."""
        first, second = map(len, self.sides)
        return first * second if self.bipartite else first * (first - 1) // 2

    @property
    def n_possible_edges(self) -> int:
        return self.n_pairs * (2 if self.directed else 1)

    @property
    def bipartite(self) -> bool:
        return self.is_item is not None

    @property
    def weighted(self) -> bool:
        return bool((self.weights != 1).any())

    @property
    def sides(self) -> tuple[Ints, Ints]:
        """The nodes that can start a pair, and those that can end it: users and items, or all."""
        if self.is_item is None:
            return np.arange(self.n_nodes), np.arange(self.n_nodes)
        return np.flatnonzero(~self.is_item), np.flatnonzero(self.is_item)

    def by_side(self, codes: Ints) -> Ints:
        """Split classes of nodes by side, and number the results from 0 without gaps."""
        return np.unique(
            2 * codes + (0 if self.is_item is None else self.is_item), return_inverse=True
        )[1]

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        """Row u holds the weights of u's out-edges, in sorted columns. Don't modify it."""
        shape = (self.n_nodes, self.n_nodes)
        arcs = sparse.csr_array((self.weights, tuple(self.edges.T)), shape=shape)
        matrix = arcs if self.directed else arcs + arcs.T
        if self.loops is not None:
            matrix = matrix + sparse.diags_array(self.loops)
        matrix.sort_indices()
        return matrix

    @cached_property
    def links(self) -> sparse.csr_array:
        """The symmetric 0/1 adjacency, without direction, weights and loops. Don't modify it."""
        if self.loops is not None:
            return replace(self, loops=None).links
        matrix = ((self.adjacency + self.adjacency.T) > 0).astype(float).tocsr()
        matrix.sort_indices()
        return matrix

    @property
    def symmetric_adjacency(self) -> sparse.csr_array:
        """The weights without direction: those of two opposite arcs are added."""
        return (self.adjacency + self.adjacency.T).tocsr() if self.directed else self.adjacency

    @property
    def complete_features(self) -> sparse.csr_array | None:
        """The features, unless a value is missing."""
        incomplete = self.features is None or np.isnan(self.features.data).any()
        return None if incomplete else self.features

    @property
    def degrees(self) -> Ints:
        """The number of distinct neighbours of each node, in either direction."""
        return np.diff(self.links.indptr)

    def keep_edges(self, chosen: Bools) -> Self:
        edges = self.edges.compress(chosen, axis=0)  # Several times as fast as a mask.
        return replace(self, edges=edges, weights=self.weights[chosen])

    def unweighted(self) -> Self:
        return replace(self, weights=np.ones(self.n_edges))

    def with_adjacency(self, matrix: sparse.sparray) -> Self:
        """Return the same nodes with other edges. If undirected, `matrix` must be symmetric."""
        entries = sparse.coo_array(matrix if self.directed else sparse.triu(matrix))
        pairs = np.column_stack([entries.row, entries.col]).astype(np.int64)
        edges, weights, _ = _simplify(pairs, entries.data, self.n_nodes, self.directed)
        loops = None if self.loops is None else entries.diagonal()
        return replace(self, edges=edges, weights=weights, loops=loops)


def pair_keys(pairs: Ints, n_nodes: int, *, ordered: bool = False) -> Ints:
    """Give each pair one integer, the same for (u, v) and (v, u) unless `ordered`."""
    first, second = pairs.astype(np.int64).T
    if not ordered:
        first, second = np.minimum(first, second), np.maximum(first, second)
    return np.asarray(first * n_nodes + second)


def largest_component(adjacency: sparse.csr_array) -> Ints:
    from scipy.sparse.csgraph import connected_components

    _, component = connected_components(adjacency)
    return np.flatnonzero(component == np.bincount(component).argmax())


def _simplify(
    pairs: Ints, weights: Floats | None, n_nodes: int, directed: bool
) -> tuple[Ints, Floats, tuple[str, ...]]:
    given = np.ones(len(pairs)) if weights is None else np.asarray(weights, dtype=float)
    if not (np.isfinite(given) & (given >= 0)).all():
        raise InputError("Edge weights must be finite and not negative.")
    loops = pairs[:, 0] == pairs[:, 1]
    kept = ~loops & (given > 0)
    keys, inverse = np.unique(
        pair_keys(pairs[kept], n_nodes, ordered=directed), return_inverse=True
    )
    merged = np.ones(len(keys))
    if weights is not None:
        # The last digit of a sum depends on the order of its terms.
        ascending = np.argsort(given[kept])
        merged = np.bincount(inverse[ascending], given[kept][ascending]).astype(float)
    how = "" if weights is None else ", adding their weights"
    counts = {
        "Self-loops dropped": loops.sum(),
        "Edges of weight 0 dropped": (~loops & ~kept).sum(),
        f"Repeated edges merged{how}": kept.sum() - len(keys),
    }
    notes = tuple(f"{what}: {count:,}." for what, count in counts.items() if count)
    edges = np.column_stack(np.divmod(keys, n_nodes)).astype(np.int32)
    return edges, merged, notes
