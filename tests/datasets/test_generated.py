import networkx as nx
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.manifold import spectral_embedding
from sklearn.model_selection import cross_val_score

from evengraph.datasets.builtin.block_models import G1, G2, G3, G4, G5, G6
from evengraph.datasets.builtin.erdos_renyi import ERDOS_RENYI
from evengraph.datasets.random_graphs import block_model_edges
from evengraph.errors import InputError
from evengraph.traits import Traits

BLOCK_MODELS = [G1, G2, G3, G4, G5, G6]


def by_id(value):
    return getattr(value, "id", None)


def draw(dataset, **params):
    return dataset.load({}, dataset.params(**params))


def as_networkx(graph):
    network = nx.empty_graph(graph.n_nodes)
    network.add_edges_from(graph.edges.tolist())
    return network


def assortativity(graph, column):
    network = as_networkx(graph)
    nx.set_node_attributes(network, dict(enumerate(column.codes.tolist())), "group")
    return nx.attribute_assortativity_coefficient(network, "group")


def auc(inputs, graph):
    scores = cross_val_score(LogisticRegression(), inputs, graph.label.codes, scoring="roc_auc")
    return scores.mean()


def test_each_pair_is_joined_as_often_as_by_networkx():
    sizes, chances, draws = [3, 4], [[0.7, 0.1], [0.1, 0.4]], 2000
    rng, ours, theirs = np.random.default_rng(0), np.zeros((7, 7)), np.zeros((7, 7))
    counts = []
    for seed in range(draws):
        edges = block_model_edges(sizes, np.array(chances), rng)
        np.add.at(ours, tuple(edges.T), 1)
        network = nx.stochastic_block_model(sizes, chances, seed=seed)
        theirs += np.triu(nx.to_numpy_array(network, range(7)))
        counts.append((len(edges), network.number_of_edges()))
    assert ours / draws == pytest.approx(theirs / draws, abs=0.05)
    our_spread, their_spread = np.std(counts, axis=0)
    assert our_spread == pytest.approx(their_spread, rel=0.08)


@pytest.mark.parametrize(
    ("dataset", "mean_r"),
    [(G1, 0.736), (G2, -0.015), (G3, 0.697), (G4, 0.600), (G5, 0.771), (G6, 0.600)],
    ids=by_id,
)
def test_mean_assortativity_is_that_of_the_networkx_recipe(dataset, mean_r):
    graphs = [draw(dataset, seed=seed) for seed in range(100)]
    assert all(nx.is_connected(as_networkx(graph)) for graph in graphs)
    mean = np.mean([assortativity(graph, graph.attributes["A"]) for graph in graphs])
    assert mean == pytest.approx(mean_r, abs=0.025)


def test_a_larger_graph_mixes_alike_and_stays_sparse():
    graph = draw(G1, nodes=5000)
    assert assortativity(graph, graph.attributes["A"]) == pytest.approx(0.736, abs=0.04)
    degree_at_150 = 75 * (0.10 + 0.005)
    expected = degree_at_150 * np.log(5000) / np.log(150)
    assert graph.degrees.mean() == pytest.approx(expected, rel=0.02)


def test_the_second_attribute_of_g6_is_a_fair_coin():
    graph = draw(G6, nodes=3000)
    first, second = graph.attributes["A"], graph.attributes["B"]
    assert (first.codes == second.codes).mean() == pytest.approx(0.5, abs=0.04)
    assert assortativity(graph, second) == pytest.approx(0, abs=0.03)


@pytest.mark.parametrize("nodes", [50, 150, 1001])
@pytest.mark.parametrize("dataset", [*BLOCK_MODELS, ERDOS_RENYI], ids=by_id)
def test_declared_traits_are_true(dataset, nodes):
    declared = dataset.traits(dataset.params(nodes=nodes))
    found = Traits.of(draw(dataset, nodes=nodes))
    assert found.model_dump(exclude={"edges"}) == declared.model_dump(exclude={"edges"})
    assert found.edges == pytest.approx(declared.edges, abs=4 * declared.edges**0.5)


@pytest.mark.parametrize("dataset", [G6, ERDOS_RENYI], ids=by_id)
def test_the_seed_decides_everything(dataset):
    def contents(seed):
        graph = draw(dataset, seed=seed)
        return graph.edges, graph.attributes["A"].codes, graph.features.data, graph.label.codes

    assert all(map(np.array_equal, contents(1), contents(1)))
    assert not any(map(np.array_equal, contents(1), contents(2)))


@pytest.mark.parametrize("dataset", BLOCK_MODELS, ids=by_id)
def test_the_label_is_learnable_and_unequal_where_groups_follow_blocks(dataset):
    graph = draw(dataset, nodes=900)
    assert auc(graph.features, graph) > 0.8
    position = spectral_embedding(graph.links.toarray(), n_components=2, random_state=0)
    assert auc(position / position.std(axis=0), graph) > 0.57
    group, favoured = graph.attributes["A"].codes, graph.label.codes == graph.label.positive
    gap = favoured[group == 0].mean() - favoured[group == 1].mean()
    assert abs(gap) < 0.1 if dataset is G2 else gap > 0.2


def test_erdos_renyi_edges_ignore_the_nodes():
    graph = draw(ERDOS_RENYI, nodes=2000, degree=20)
    assert graph.degrees.mean() == pytest.approx(20, rel=0.03)
    columns = [graph.attributes["A"].codes, graph.label.codes, *graph.features.toarray().T]
    for values in columns:
        assert np.corrcoef(values[graph.edges].T)[0, 1] == pytest.approx(0, abs=0.025)


@pytest.mark.parametrize(
    ("dataset", "params", "message"),
    [
        (G3, {"nodes": 49}, "50"),
        (G3, {"nodes": 10**7}, "1000000"),
        (G1, {"seed": -1}, "seed"),
        (ERDOS_RENYI, {"nodes": 50, "degree": 50}, "at most 49"),
    ],
)
def test_impossible_parameters_are_refused(dataset, params, message):
    with pytest.raises(InputError, match=message):
        dataset.params.parse(params, "variant")
