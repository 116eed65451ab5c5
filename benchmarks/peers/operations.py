"""Splits, negatives, assortativity and nearest nodes by other libraries. Inputs are not timed."""

import numpy as np

from worker import laps


def split(n_nodes: int, edges: np.ndarray) -> int:
    import torch
    from torch_geometric.data import Data
    from torch_geometric.transforms import RandomLinkSplit

    data = Data(edge_index=torch.as_tensor(np.vstack([edges, edges[:, ::-1]]).T), num_nodes=n_nodes)
    deal = RandomLinkSplit(0.1, 0.1, is_undirected=True, disjoint_train_ratio=1 / 8)
    return len(laps(lambda: deal(data))[2].edge_label)


def negatives(n_nodes: int, edges: np.ndarray) -> int:
    import torch
    from torch_geometric.utils import negative_sampling

    arcs = torch.as_tensor(np.vstack([edges, edges[:, ::-1]]).T)
    return laps(lambda: negative_sampling(arcs, n_nodes, len(edges))).shape[1]


def assortativity(edges: np.ndarray, codes: np.ndarray) -> float:
    import networkx as nx

    graph = nx.Graph(edges[(codes[edges] >= 0).all(axis=1)].tolist())
    nx.set_node_attributes(graph, dict(enumerate(codes.tolist())), "group")
    return laps(lambda: nx.attribute_assortativity_coefficient(graph, "group"))


def nearest(vectors: np.ndarray, k: int) -> int:
    from sklearn.neighbors import NearestNeighbors

    search = NearestNeighbors(n_neighbors=k, algorithm="brute")
    return int(laps(lambda: search.fit(vectors).kneighbors(return_distance=False)).sum())
