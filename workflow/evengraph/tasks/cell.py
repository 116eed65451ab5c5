"""What a task's measures are taken from, besides its predictions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from evengraph.arrays import Floats
from evengraph.columns import Attribute, Categorical
from evengraph.graph import Graph
from evengraph.methods.fitted import Fitted
from evengraph.metrics.undefined import Undefined
from evengraph.randomness import stream
from evengraph.tasks.sheet import Sheet
from evengraph.traits import count_unknown

QUADRATIC_SAMPLE = 2_000
"""Measures that compare all items with each other use a seeded sample of this many."""


@dataclass(frozen=True, eq=False)
class Cell:
    training: Graph
    """The training graph before any repair, with the attributes to measure."""
    repaired: Graph
    """What the embedder learnt from. The same as `training` if there was no repair."""
    fitted: Fitted
    seed: int
    top_k: int
    permutations: int

    def vectors(self) -> Floats:
        if self.fitted.embedding is None:
            raise Undefined("the method has no embedding")
        return self.fitted.vectors()

    def attributes(self, sheet: Sheet) -> Iterator[tuple[Sheet, Attribute]]:
        """Yield each attribute with its section of the sheet, which counts the unknown nodes."""
        for name, attribute in self.training.attributes.items():
            unknown = count_unknown(self.training, attribute)
            note = f"{unknown:,} nodes of unknown value left out" if unknown else ""
            yield sheet.section(attribute=name, note=note), attribute

    def shuffled(self, attribute: Categorical) -> Iterator[Categorical]:
        """Deal the known values out again at random, once per permutation."""
        rng = stream(self.seed, "shuffled groups")
        for _ in range(self.permutations):
            codes = attribute.codes.copy()
            codes[attribute.known] = rng.permutation(codes[attribute.known])
            yield replace(attribute, codes=codes)

    def by_chance(self, measure: Callable[[Categorical], float], attribute: Categorical) -> float:
        """What the measure reads, on average, when the groups mean nothing."""
        values = []
        for groups in self.shuffled(attribute):
            try:
                values.append(measure(groups))
            except Undefined:
                continue
        if not values:
            raise Undefined("no permutation gave a value")
        return float(np.mean(values))
