import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist

from evengraph.methods.parts.features import feature_vectors
from evengraph.methods.view import View
from samples import fit_chain, random_graph, run_cell


@pytest.mark.parametrize(
    ("name", "reference"),
    [("adamic-adar", nx.adamic_adar_index), ("degree", nx.preferential_attachment)],
)
def test_scores_equal_networkx(name, reference):
    graph = random_graph()
    pairs = np.column_stack(np.triu_indices(60, 1))
    expected = [s for *_, s in reference(nx.from_scipy_sparse_array(graph.links), pairs.tolist())]
    scorer = fit_chain(name, View(graph, "link"), ())[1].scorer
    assert scorer.score(pairs) == pytest.approx(expected)
    assert scorer.score_block(np.arange(60), slice(0, 60))[tuple(pairs.T)] == pytest.approx(
        expected
    )


def test_constant_is_perfectly_fair_and_useless():
    values, notes = run_cell(random_graph(), "constant")
    assert (values["auc"], values["positive_rate"], values["s", "disparate_impact"]) == (0.5, 1, 1)
    assert (values["s", "statistical_parity"], values["s", "representation_bias"]) == (0, 0.5)
    assert "one class" in notes["s", "statistical_parity"]


def test_scores_that_are_no_probabilities_get_no_mean_score_gap():
    values, notes = run_cell(random_graph(), "degree")
    assert values["s", "statistical_parity_mean_score"] is None
    assert "not probabilities" in notes["s", "statistical_parity_mean_score"]


def test_features_predict_a_label_made_of_them():
    assert run_cell(random_graph(200), "features", "node")[0]["auc"] > 0.95


def test_wide_features_keep_their_distances_if_their_rank_fits():
    wide = np.tile(np.random.default_rng(0).integers(2, size=(30, 3)), 10).astype(float)
    np.testing.assert_allclose(
        pdist(feature_vectors(sparse.csr_array(wide), 4)), pdist(wide), atol=1e-9
    )
