"""Two graphs of the node2vec paper. They have no sensitive attribute."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse

from evengraph.datasets.declaration import Dataset, Weighting
from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.traits import Traits

PROTEINS = "ppi/Homo_sapiens.mat"
WORDS = "wikipedia/POS.mat"


class Loops(Settings):
    self_loops: bool = False
    """Keep the 894 self-loops, as InFoRM does. Only the rank task takes them."""


def _read_matlab(path: Path, *, weighted: bool = False, loops: bool = False) -> Graph:
    from scipy.io import loadmat

    # The matrix is symmetric, so reading all of it would double the weights.
    entries = sparse.triu(loadmat(path, spmatrix=False)["network"], format="coo")
    proper = sparse.triu(entries, k=1, format="coo") if loops else entries
    graph = Graph.build(
        np.arange(entries.shape[0]).astype(str),
        np.column_stack([proper.row, proper.col]),
        weights=proper.data if weighted else None,
        notes=("The file's tags are not loaded: a node has several, and a label is one class.",),
    )
    return replace(graph, loops=entries.diagonal().astype(float)) if loops else graph


PPI = Dataset(
    id="ppi",
    title="Human protein interactions",
    citation="Grover and Leskovec 2016",
    params=Loops,
    files=(PROTEINS,),
    traits=lambda params: Traits(nodes=3_890, edges=37_845, loops=params.self_loops),
    load=lambda files, params: _read_matlab(files[PROTEINS], loops=params.self_loops),
)

WIKIPEDIA = Dataset(
    id="wikipedia",
    title="Word co-occurrence in Wikipedia",
    citation="Grover and Leskovec 2016",
    params=Weighting,
    files=(WORDS,),
    traits=lambda params: Traits(nodes=4_777, edges=92_295, weighted=params.weighted),
    load=lambda files, params: _read_matlab(files[WORDS], weighted=params.weighted),
)
