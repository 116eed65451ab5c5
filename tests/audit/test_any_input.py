from unittest.mock import patch

import numpy as np
import pandas as pd
from hypothesis import example, given, settings
from hypothesis import strategies as st

import evengraph
from evengraph.audit.attacks import ATTACKERS
from evengraph.metrics.leakage import null_attacker
from samples import any_graph, random_graph, small_graph


@settings(max_examples=6)
@given(any_graph, st.sampled_from([0, 1]), st.sampled_from([0.1, 0.8, 1]))
@example(small_graph([(0, 1)], "ab"), 1, 1)
@example(small_graph([(0, 1), (1, 2)], "ab?"), 0, 0.1)
@example(random_graph(continuous=True, bipartite=True), 1, 0.8)
def test_every_figure_has_a_value_or_a_reason_whatever_the_row_order(graph, spread, covered):
    rng = np.random.default_rng(0)
    sources, targets = (rng.permutation(graph.ids[side]) for side in graph.sides)
    users, items = (
        pd.DataFrame(spread * rng.normal(size=(len(ids), 2)), pd.Index(ids, name="id"))[
            : 1 + int(covered * len(ids))
        ]
        for ids in (sources, targets)
    )
    pairs = pd.DataFrame({"u": rng.choice(sources, 40), "v": rng.choice(targets, 40)})
    pairs = pairs.drop_duplicates().assign(score=lambda rows: spread * rng.random(len(rows)))
    classes = pd.DataFrame({"id": sources, "score": spread * rng.random(len(sources))})

    def audit(step):
        return evengraph.audit_graph(
            graph,
            {"e": users[::step]},
            item_embeddings={"e": items[::step]} if graph.bipartite else None,
            recommendations={"r": pairs[::step]},
            pairs={"p": pairs.assign(label=pairs.index % 2)[::step]},
            predictions={"c": classes[::step]},
            threshold=0.5,
            resamples=10,
            permutations=1,
        )

    with patch.dict(ATTACKERS, dict.fromkeys(ATTACKERS, null_attacker)):
        first, second = audit(1), audit(-1)
    for table in ("metrics", "groups", "node_scores"):
        pd.testing.assert_frame_equal(getattr(first, table), getattr(second, table))
    undefined = first.metrics[first.metrics.value.isna()]
    assert undefined.note.notna().all()
    assert undefined.low.isna().all()
    assert not any(" nan" in line or "–%" in line for line in first.findings)
