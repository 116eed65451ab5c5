"""Each dial is read back from the graph, with other libraries where they have the measure."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import matthews_corrcoef, roc_auc_score
from sklearn.model_selection import cross_val_score

from evengraph.datasets.builtin.generator import GENERATOR, Dials
from evengraph.errors import InputError
from evengraph.traits import Traits
from samples import builtin, run_cell


def as_networkx(graph):
    network = nx.empty_graph(graph.n_nodes, nx.DiGraph if graph.directed else nx.Graph)
    network.add_edges_from(graph.edges.tolist())
    nx.set_node_attributes(network, dict(enumerate(graph.attributes["group"].codes)), "group")
    return network


def gini(values):
    return np.abs(values[:, None] - values).mean() / (2 * values.mean())


def readings(graph):
    network, majority = as_networkx(graph), graph.attributes["group"].codes == 0
    read = {
        "nodes": len(network),
        "degree": 2 * network.to_undirected().number_of_edges() / len(network),
        "minority": 1 - majority.mean(),
        "homophily": nx.attribute_assortativity_coefficient(network, "group"),
        "degree_skew": max(gini(graph.degrees[side]) for side in graph.sides),
        "feature_leakage": roc_auc_score(majority, graph.features.toarray()[:, 2]),
        "label_correlation": matthews_corrcoef(majority, graph.label.codes == graph.label.positive),
    }
    if graph.directed:
        read["reciprocity"] = nx.reciprocity(network)
    if graph.bipartite:
        assert nx.is_bipartite(network)
        read["item_share"] = graph.is_item.mean()
    return read


@pytest.mark.parametrize(
    "dials",
    [
        {},
        {"nodes": 333, "degree": 21.3},
        {"minority": 0.1},
        *({"homophily": value} for value in (-1, -0.4, 0, 0.9, 1)),
        *({"degree_skew": value} for value in (0, 0.1, 0.6)),
        *({"feature_leakage": value} for value in (0.5, 0.99)),
        *({"label_correlation": value} for value in (-1, 0, 0.8)),
        *({"directed": True, "reciprocity": value} for value in (0, 0.4, 1)),
        {"directed": True, "minority": 0.2, "homophily": -0.25, "label_correlation": -0.5},
        {"bipartite": True, "item_share": 0.3, "minority": 0.3, "homophily": -0.2},
        {"communities": 1, "seed": 1},
    ],
    ids=str,
)
def test_each_dial_is_reached_and_moves_no_other(dials):
    read, asked = readings(builtin("generator", **dials)), Dials(**dials)
    assert read == pytest.approx(asked.model_dump(include=set(read)), abs=0.005)


@pytest.mark.parametrize("leakage", [0.5, 0.85])
def test_all_features_together_leak_no_more_than_asked(leakage):
    graph = builtin("generator", nodes=4000, feature_leakage=leakage, label_correlation=0.9)
    group = graph.attributes["group"].codes
    scores = cross_val_score(LogisticRegression(), graph.features, group, scoring="roc_auc")
    assert scores.mean() == pytest.approx(leakage, abs=0.03)


def test_missing_takes_that_share_of_each_group_and_changes_nothing_else():
    whole, partial = (builtin("generator", minority=0.2, missing=share) for share in (0, 0.3))
    shown = partial.attributes["group"]
    assert list(shown.sizes) == [560, 140]
    assert (shown.codes == whole.attributes["group"].codes)[shown.known].all()
    np.testing.assert_array_equal(whole.edges, partial.edges)
    np.testing.assert_array_equal(whole.label.codes, partial.label.codes)


@settings(max_examples=60)
@given(
    st.fixed_dictionaries(
        {
            "nodes": st.integers(50, 600),
            "degree": st.floats(1, 20),
            "minority": st.floats(0.15, 0.5),
            "homophily": st.floats(-0.3, 1),
            "degree_skew": st.floats(0, 0.6),
            "missing": st.sampled_from([0, 0.001, 0.3]),
            "communities": st.integers(1, 40),
        }
    ),
    st.sampled_from(
        [
            {},
            {"directed": True, "reciprocity": 0.3},
            {"bipartite": True},
            {"bipartite": True, "item_groups": False, "item_share": 0.7},
        ]
    ),
)
def test_accepted_dials_give_the_declared_graph(dials, kind):
    try:
        asked = Dials.parse(dials | kind, "dials")
    except InputError:
        assume(False)
    graph = GENERATOR.load({}, asked)
    assert Traits.of(graph) == GENERATOR.traits(asked)
    assert graph.notes == ()


def test_the_seed_decides_the_graph():
    first, again, other = (builtin("generator", seed=seed).edges for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_communities_leave_links_and_labels_to_learn_without_any_bias():
    fair = {"homophily": 0, "label_correlation": 0, "degree_skew": 0, "degree": 20, "nodes": 400}
    for task in ("link", "node"):
        none, five = (
            run_cell(builtin("generator", **fair, communities=c), "svd", task, dim=5)[0]["auc"]
            for c in (1, 5)
        )
        # With equal degrees, a low training degree alone gives a link AUC of about 0.63.
        assert none < 0.65 < 0.75 < five


@pytest.mark.parametrize(
    ("dials", "message"),
    [
        ({"minority": 0.2, "homophily": -0.3}, "homophily is at least -0.25"),
        ({"minority": 0.1, "label_correlation": -0.4}, "label_correlation is within ±0.333"),
        ({"nodes": 100, "missing": 0.95}, "A group would have 2 nodes"),
        ({"bipartite": True, "item_share": 0.001, "item_groups": False}, "would have 0 nodes"),
        ({"nodes": 100, "degree": 60}, "neighbours in a group of 50"),
        ({"degree_skew": 0.8}, "Lower degree or degree_skew"),
        ({"reciprocity": 0.5}, "reciprocity needs `directed: true`"),
        ({"item_share": 0.2}, "item_share needs `bipartite: true`"),
        ({"directed": True, "bipartite": True}, "not both"),
        ({"nodes": 5_000_000, "degree": 100}, "250,000,000 edges; the limit"),
        ({"homophily": 1.5}, "homophily: Input should be less than or equal to 1"),
    ],
)
def test_dials_that_cannot_be_met_are_refused(dials, message):
    with pytest.raises(InputError, match=message):
        Dials.parse(dials, "variant")
