"""What the page knows of an embedding. It shows these scores, and computes none of its own."""

from typing import Any

import numpy as np

from evengraph.arrays import Floats
from evengraph.metrics.scored_embedding import ScoredEmbedding
from evengraph.report.projections import neighbour_map, principal_components


def embedding_data(scored: ScoredEmbedding) -> dict[str, Any]:
    vectors = scored.vectors[scored.present].astype(float)
    principal, variance = principal_components(vectors)

    def for_all_nodes(points: Floats) -> Floats:
        rows = np.full((len(scored.present), 2), np.nan, dtype=np.float32)
        rows[scored.present] = points
        return rows

    return {
        "individual": [
            {"hops": hops, "values": values.astype(float)}
            for hops, values in scored.individual.items()
        ],
        "listLengths": scored.list_lengths,
        "recommended": scored.recommended.astype(np.int32),
        "group": [
            {"attribute": name, "byLength": [_coded(table.T) for table in scores]}
            for name, scores in scored.group.items()
        ],
        "pca": for_all_nodes(principal),
        "variance": variance,
        "neighbourMap": for_all_nodes(neighbour_map(vectors, principal)),
    }


def _coded(scores: Floats) -> dict[str, Any]:
    """Group scores take few values, so a small code for each keeps them exact in little room."""
    levels = np.unique(scores).astype(float)
    codes = np.searchsorted(levels, scores).astype(np.min_scalar_type(len(levels)))
    return {"levels": levels, "codes": codes}
