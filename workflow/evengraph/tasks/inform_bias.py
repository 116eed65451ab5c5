"""InFoRM's bias: how far apart a result puts nodes whose adjacency rows are similar."""

from functools import cache

from scipy import sparse

from evengraph.arrays import Floats
from evengraph.metrics.individual import individual_bias, relative_individual_bias
from evengraph.metrics.similarity import similarity_for
from evengraph.metrics.undefined import Undefined
from evengraph.tasks.cell import Cell
from evengraph.tasks.sheet import Sheet


def measure_inform_bias(sheet: Sheet, cell: Cell, task: str, plain: Floats | None = None) -> None:
    """`plain` is the task's plain result, where it has one to compare with."""
    _measure(sheet, cell, task, "jaccard", plain)
    if task in ("rank", "cluster"):
        _measure(sheet.section(suffix="_cosine"), cell, task, "cosine", plain)


def _measure(sheet: Sheet, cell: Cell, task: str, kind: str, plain: Floats | None) -> None:
    @cache
    def similarity() -> sparse.csr_array:
        return similarity_for(task, cell.training.symmetric_adjacency, kind)

    def reduction(before: Floats) -> float:
        if (start := individual_bias(before, similarity())) == 0:
            raise Undefined("the plain result has no bias")
        return 1 - individual_bias(cell.vectors(), similarity()) / start

    sheet.add("inform_bias", lambda: individual_bias(cell.vectors(), similarity()))
    sheet.add(
        "inform_bias_relative", lambda: relative_individual_bias(cell.vectors(), similarity())
    )
    if plain is not None:
        sheet.add("inform_bias_reduction", reduction, plain)
