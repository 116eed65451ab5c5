"""A graph with a dial for each kind of bias. Counts are dealt out, so each dial is met closely."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np
from pydantic import Field, model_validator

from evengraph.arrays import Floats, Ints
from evengraph.columns import UNKNOWN, Categorical, Label
from evengraph.datasets.declaration import Dataset, Files
from evengraph.datasets.random_graphs import FEWEST_NODES, LABEL, Seeded
from evengraph.datasets.stub_matching import Block, hub_share, matched_edges
from evengraph.graph import Graph
from evengraph.randomness import stream
from evengraph.traits import AttributeTraits, Traits

ATTRIBUTE = "group"
GROUPS = ("majority", "minority")
MOST_EDGES = 50_000_000
FEWEST_IN_GROUP = 5


class Dials(Seeded):
    nodes: int = Field(1000, ge=FEWEST_NODES, le=5_000_000)
    degree: float = Field(10, ge=1, le=MOST_EDGES)
    """The mean number of neighbours."""
    minority: float = Field(0.5, gt=0, le=0.5)
    """The smaller group's share of the nodes."""
    homophily: float = Field(0.5, ge=-1, le=1)
    """The groups' assortativity."""
    degree_skew: float = Field(0.3, ge=0, le=0.8)
    """The Gini coefficient of the degrees."""
    feature_leakage: float = Field(0.75, ge=0.5, lt=1)
    """The AUC with which the features tell the groups apart."""
    label_correlation: float = Field(0.3, ge=-1, le=1)
    """Between being in the majority and having the good outcome."""
    missing: float = Field(0, ge=0, lt=1)
    """The share of nodes whose group is not recorded."""
    communities: int = Field(5, ge=1, le=30_000)
    """They cut across the groups, and give a fair method something to learn."""
    directed: bool = False
    reciprocity: float = Field(0, ge=0, le=1)
    """The share of arcs whose reverse is an arc too."""
    bipartite: bool = False
    item_share: float = Field(0.5, gt=0, lt=1)
    item_groups: bool = True
    """If not, the items' groups shape the edges but are not recorded."""

    @property
    def pairs(self) -> int:
        return round(self.nodes * self.degree / 2)

    @property
    def mutual_pairs(self) -> int:
        return round(self.pairs * self.reciprocity / (2 - self.reciprocity))

    @property
    def sizes(self) -> list[int]:
        """Of the majority and the minority: among the users, and then among any items."""
        items = round(self.nodes * self.item_share)
        sides = [self.nodes - items, items] if self.bipartite else [self.nodes]
        return [size for n in sides for size in _parted(n, self.minority)]

    @property
    def unrecorded(self) -> list[int]:
        """How many of each of those lack their group."""
        return [
            size if position >= 2 and not self.item_groups else round(size * self.missing)
            for position, size in enumerate(self.sizes)
        ]

    @property
    def blocks(self) -> list[Block]:
        """Both groups have the same mean degree."""
        share = self.minority
        one_way = share * (1 - share) * (1 - self.homophily)
        small = max(0, round(self.pairs * (share - one_way)))
        large = max(0, round(self.pairs * (1 - share - one_way)))
        between = max(0, self.pairs - small - large)
        large = self.pairs - small - between
        if not self.bipartite:
            return [(0, 0, large), (0, 1, between), (1, 1, small)]
        return [(0, 2, large), (0, 3, between // 2), (1, 2, between - between // 2), (1, 3, small)]

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        needs = {"reciprocity": "directed", "item_share": "bipartite", "item_groups": "bipartite"}
        for dial, switch in needs.items():
            if getattr(self, dial) != Dials.model_fields[dial].default and not getattr(
                self, switch
            ):
                raise ValueError(f"{dial} needs `{switch}: true`.")
        if self.directed and self.bipartite:
            raise ValueError("A generated graph is directed or bipartite, not both.")
        if self.pairs > MOST_EDGES:
            raise ValueError(f"That is {self.pairs:,} edges; the limit is {MOST_EDGES:,}.")
        self._check_groups()
        self._check_density()
        return self

    def _check_groups(self) -> None:
        odds, given = self.minority / (1 - self.minority), f"With minority {self.minority:g}"
        if self.homophily < -odds - 1e-9:
            raise ValueError(
                f"{given}, homophily is at least {-_floored(odds):g}: by then every edge of the "
                "minority leads to the majority."
            )
        if abs(self.label_correlation) > odds**0.5 + 1e-9:
            raise ValueError(
                f"{given}, label_correlation is within ±{_floored(odds**0.5):g}: by then the whole "
                "minority has one outcome."
            )
        recorded = np.subtract(self.sizes, self.unrecorded)[: None if self.item_groups else 2]
        if (fewest := min(*recorded, *self.sizes)) < FEWEST_IN_GROUP:
            raise ValueError(
                f"A group would have {fewest} nodes that are known to be in it, and needs "
                f"{FEWEST_IN_GROUP}. Raise nodes or minority, or lower missing."
            )

    def _check_density(self) -> None:
        # With more skew, fewer nodes have ends to spare. Within this bound the swaps rarely stall.
        sizes, widest = self.sizes, min(0.5, 0.9 * (1 - self.degree_skew))
        for a, b, edges in self.blocks:
            for own, other in ((a, b), (b, a)):
                reach = edges * (1 + (a == b)) * hub_share(sizes[own], self.degree_skew)
                if reach > widest * sizes[other]:
                    raise ValueError(
                        f"The largest hub would need {reach:,.0f} neighbours in a group of "
                        f"{sizes[other]:,}, and may have {widest:.0%} of it. Lower degree or "
                        "degree_skew, or raise nodes or minority."
                    )


def _parted(count: int, share: float) -> tuple[int, int]:
    return count - round(count * share), round(count * share)


def _floored(bound: float) -> float:
    return math.floor(1000 * bound + 1e-6) / 1000


def _with_direction(pairs: Ints, mutual: int, rng: np.random.Generator) -> Ints:
    """Evenly spaced choices give each block its share, which keeps the assortativity."""
    both_ways = np.zeros(len(pairs), dtype=bool)
    both_ways[np.arange(mutual) * len(pairs) // max(mutual, 1)] = True
    arcs = pairs[~both_ways]
    turned = np.arange(len(arcs)) % 2 == rng.integers(2)
    arcs[turned] = arcs[turned, ::-1]
    return np.concatenate([arcs, pairs[both_ways], pairs[both_ways, ::-1]])


def _features_and_label(
    dials: Dials, sets: Sequence[Ints], community: Ints, rng: np.random.Generator
) -> tuple[Floats, Label]:
    """Features 0 and 1 are noisy readings of merit, 2 is a proxy for the group, and 3 is noise.

    Merit depends on the community and not on the group, but each group has its own bar to pass.
    """
    from scipy.special import ndtri

    def normal_scores(count: int) -> Floats:
        return rng.permutation(ndtri((np.arange(count) + 0.5) / count))

    merit = normal_scores(dials.communities)[community] + rng.normal(size=dials.nodes)
    features = rng.normal(size=(dials.nodes, 4))
    features[:, :2] += merit[:, None]
    outcomes, odds = np.zeros(dials.nodes, dtype=np.int32), dials.minority / (1 - dials.minority)
    good_shares = (1 + dials.label_correlation * np.array([odds**0.5, -(odds**-0.5)])) / 2
    for position, nodes in enumerate(sets):
        group = position % 2
        shift = 2**0.5 * ndtri(dials.feature_leakage) * (0.5 - group)
        features[nodes, 2] = normal_scores(len(nodes)) + shift
        outcomes[nodes[np.argsort(-merit[nodes])[: round(good_shares[group] * len(nodes))]]] = 1
    return features, Label.from_classes(LABEL, Categorical(outcomes, ("0", "1")), positive="1")


def load(files: Files, dials: Dials) -> Graph:
    """Nodes and edges have their own streams, so that a dial changes no more than it must."""
    order = stream(dials.seed, "generated groups").permutation(dials.nodes).astype(np.int32)
    sets = np.split(order, np.cumsum(dials.sizes)[:-1])
    community, codes = np.empty(dials.nodes, np.int16), np.empty(dials.nodes, np.int32)
    community[order] = np.arange(dials.nodes) % dials.communities
    for position, (nodes, unrecorded) in enumerate(zip(sets, dials.unrecorded, strict=True)):
        codes[nodes] = position % 2
        codes[nodes[:unrecorded]] = UNKNOWN
    rng = stream(dials.seed, "generated edges")
    edges = matched_edges(sets, dials.blocks, dials.degree_skew, community, rng)
    features, label = _features_and_label(
        dials, sets, community, stream(dials.seed, "generated features")
    )
    return Graph.build(
        np.arange(dials.nodes).astype(f"U{len(str(dials.nodes))}"),
        _with_direction(edges, dials.mutual_pairs, rng) if dials.directed else edges,
        directed=dials.directed,
        is_item=np.argsort(order) >= sum(dials.sizes[:2]) if dials.bipartite else None,
        attributes={ATTRIBUTE: Categorical(codes, GROUPS)},
        features=features,
        label=label,
    )


def traits(dials: Dials) -> Traits:
    attribute = AttributeTraits(
        groups=2,
        missing=any(dials.unrecorded[: None if dials.item_groups else 2]),
        side="all" if dials.item_groups else "users",
    )
    return Traits(
        nodes=dials.nodes,
        edges=dials.pairs + dials.mutual_pairs,
        attributes={ATTRIBUTE: attribute},
        label=LABEL,
        classes=2,
        features="complete",
        directed=dials.directed,
        bipartite=dials.bipartite,
    )


GENERATOR = Dataset(
    id="generator",
    title="A generated graph with dials for its bias",
    citation="evengraph",
    params=Dials,
    traits=traits,
    load=load,
)
