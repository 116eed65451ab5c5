"""Rank each held-out triple's true tail, and its true head, among all entities."""

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats, Ints
from evengraph.errors import FitError
from evengraph.methods.fitted import Fitted, TripleScorer
from evengraph.tasks.triple.hold_out import HeldOutTriples

QUERIES_AT_ONCE = 256


def predict(fitted: Fitted, held_out: HeldOutTriples) -> dict[str, Floats]:
    """Per part, a row for each triple: the filtered rank of its tail, and that of its head."""
    scorer = fitted.triples
    if scorer is None or not (
        np.isfinite(scorer.entities).all() and np.isfinite(scorer.relations).all()
    ):
        raise FitError("The method gave no finite scores for triples.")
    return {
        name: np.column_stack(
            [
                filtered_ranks(scorer, triples, held_out.true, heads=False),
                filtered_ranks(scorer, triples[:, ::-1], held_out.true[:, ::-1], heads=True),
            ]
        )
        for name, triples in held_out.evaluated.items()
    }


def filtered_ranks(scorer: TripleScorer, queries: Ints, true: Ints, *, heads: bool) -> Floats:
    """Rows are (known end, relation, wanted end). A rank is in the middle of those it ties."""
    n, ranks = scorer.entities.shape[1], np.empty(len(queries))
    for relation in np.unique(queries[:, 1]):
        facts, rows = true[true[:, 1] == relation], np.flatnonzero(queries[:, 1] == relation)
        answers = sparse.csr_array((np.ones(len(facts)), tuple(facts[:, ::2].T)), shape=(n, n))
        for block in np.split(rows, range(QUERIES_AT_ONCE, len(rows), QUERIES_AT_ONCE)):
            known, _, wanted = queries[block].T
            scores = scorer.score_ends(known, relation, heads=heads)
            own = scores[np.arange(len(block)), wanted][:, None]
            scores[answers[known].nonzero()] = -np.inf
            ranks[block] = 1 + (scores > own).sum(axis=1) + (scores == own).sum(axis=1) / 2
    return ranks
