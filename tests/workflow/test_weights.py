import networkx as nx
import pandas as pd
import pytest

from studies import run


def test_assortativity_is_of_the_graph_that_the_embedder_learnt_from(tmp_path):
    """Edges inside a group are heavy, which only a method that takes weights can see."""
    network = nx.gnm_random_graph(60, 400, seed=0)
    edges = nx.to_pandas_edgelist(network)
    edges["w"] = 1 + 19 * ((edges["source"] - edges["target"]) % 2 == 0)
    edges.to_csv(tmp_path / "edges.csv", index=False)
    pd.DataFrame({"id": range(60), "s": [0, 1] * 30}).to_csv(tmp_path / "nodes.csv", index=False)
    mine = {"edges": "edges.csv", "nodes": "nodes.csv", "sensitive": "s", "weight": "w"}
    config = {"custom_datasets": {"mine": mine}, "datasets": "mine", "tasks": "link", "seeds": 0}
    done = run(tmp_path, config | {"methods": ["maxent", "svd"], "permutations": 0})
    assert done.returncode == 0, done.stdout
    metrics = pd.read_parquet(tmp_path / "results/metrics.parquet")
    found = metrics.query("metric == 'assortativity'").set_index("method")["value"]
    assert found.to_dict() == pytest.approx({"maxent": 0, "svd": 18 / 20}, abs=0.1)
