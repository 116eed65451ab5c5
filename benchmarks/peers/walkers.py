"""node2vec by three peers, at our defaults. Each returns one row per node."""

from tempfile import NamedTemporaryFile

import numpy as np

from worker import timed

DIM, WALKS, LENGTH, WINDOW, NEGATIVES = 128, 10, 80, 10, 5


def gensim(n_nodes: int, walks: np.ndarray, seed: int) -> np.ndarray:
    """From a file of ready walks, which is its fastest input. The walks are not timed."""
    from gensim.models import Word2Vec

    settings = {"vector_size": DIM, "window": WINDOW, "negative": NEGATIVES, "seed": seed}
    with NamedTemporaryFile("w") as corpus:
        corpus.writelines(" ".join(map(str, walk[walk >= 0].tolist())) + "\n" for walk in walks)
        corpus.flush()
        with timed():
            model = Word2Vec(
                corpus_file=corpus.name, sg=1, min_count=1, epochs=1, workers=1, **settings
            )
    return _placed(n_nodes, model.wv.index_to_key, model.wv.vectors)


def pecanpy(n_nodes: int, edges: np.ndarray, seed: int) -> np.ndarray:
    from pecanpy.pecanpy import FirstOrderUnweighted

    model = FirstOrderUnweighted(workers=1, random_state=seed)
    with NamedTemporaryFile("w") as file:
        np.savetxt(file.name, edges, "%d", delimiter="\t")
        model.read_edg(file.name, weighted=False, directed=False)
    model.simulate_walks(1, 2)  # This compiles what it can keep. The rest it compiles per call.
    with timed():
        vectors = model.embed(DIM, WALKS, LENGTH, WINDOW, epochs=1)
    return _placed(n_nodes, model.nodes, vectors)


def grape(n_nodes: int, edges: np.ndarray, seed: int) -> np.ndarray:
    """Its window is fixed, so it gets the mean of the others' random radii, rounded down."""
    from ensmallen import Graph, models

    with NamedTemporaryFile("w") as file:
        np.savetxt(file.name, edges, "%d", delimiter="\t")
        columns = {"sources_column_number": 0, "destinations_column_number": 1}
        graph = Graph.from_csv(
            edge_path=file.name, edge_list_header=False, directed=False, verbose=False, **columns
        )
    graph.enable()
    model = models.SkipGram(
        embedding_size=DIM,
        iterations=WALKS,
        walk_length=LENGTH,
        window_size=WINDOW // 2,
        number_of_negative_samples=NEGATIVES,
        epochs=1,
        random_state=seed,
        verbose=False,
    )
    with timed():
        vectors = model.fit_transform(graph)[0]
    return _placed(n_nodes, graph.get_node_names(), vectors)


def _placed(n_nodes: int, names: list[str], vectors: np.ndarray) -> np.ndarray:
    rows = np.zeros((n_nodes, DIM), dtype=np.float32)
    rows[list(map(int, names))] = vectors
    return rows
