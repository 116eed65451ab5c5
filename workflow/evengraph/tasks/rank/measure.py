"""Everything that is measured of a ranking of the nodes."""

import numpy as np
from scipy.special import rel_entr
from sklearn.metrics import ndcg_score

from evengraph.arrays import Floats
from evengraph.columns import Categorical
from evengraph.metrics.ranking import top_k_shares
from evengraph.metrics.rates import Rates
from evengraph.metrics.undefined import Undefined
from evengraph.tasks.cell import Cell
from evengraph.tasks.inform_bias import measure_inform_bias
from evengraph.tasks.representation import dependence
from evengraph.tasks.sheet import Sheet

DEPTH = 50
TOP_SHARE = 0.1


def measure(cell: Cell, reference: Floats, ranks: Floats) -> Sheet:
    sheet = Sheet()
    sheet.add(f"precision_at_{DEPTH}", precision_at, DEPTH, reference, ranks)
    sheet.add(f"ndcg_at_{DEPTH}", lambda: ndcg_score([reference], [_tied(ranks)], k=DEPTH))
    sheet.add("kl_divergence", _divergence, ranks, reference)
    sheet.add("difference", lambda: np.linalg.norm(ranks - reference) / np.linalg.norm(reference))
    measure_inform_bias(sheet, cell, "rank", reference[:, None])
    top = _top(ranks, max(1, round(TOP_SHARE * len(ranks))))
    for section, attribute in cell.attributes(sheet):
        if isinstance(attribute, Categorical):
            rates = Rates.of(top, attribute)
            section.add("statistical_parity", rates.gap)
            section.add("disparate_impact", rates.smallest_ratio)
            section.add_rates("statistical_parity", rates)
        else:
            section.add(
                "distance_correlation_scores", dependence, attribute.values, ranks, cell.seed
            )
    return sheet


def precision_at(k: int, reference: Floats, ranks: Floats) -> float:
    """The share of the reference's top k that is in this top k."""
    if len(ranks) <= k:
        raise Undefined(f"the graph has no more than {k} nodes")
    return float(np.minimum(_top(reference, k), _top(ranks, k)).sum() / k)


def _tied(ranks: Floats) -> Floats:
    """Single precision lets nodes tie that only the solver's rounding told apart."""
    return ranks.astype(np.float32)


def _top(ranks: Floats, k: int) -> Floats:
    return top_k_shares(_tied(ranks)[None], k)[0]


def _divergence(ranks: Floats, reference: Floats) -> float:
    if ranks.min() < 0:
        raise Undefined("some scores are negative")
    return float(rel_entr(ranks / ranks.sum(), reference / reference.sum()).sum())
