"""Papers and their citations. With no true sensitive attribute, the topic stands in for one."""

from functools import partial

import numpy as np
from scipy import sparse

from evengraph.columns import Categorical, Label
from evengraph.datasets.declaration import Dataset, Direction, Files
from evengraph.graph import Graph
from evengraph.traits import AttributeTraits, Traits


def load(file: str, files: Files, params: Direction) -> Graph:
    with np.load(files[file], allow_pickle=False) as arrays:
        citations, words = (
            sparse.csr_array(
                tuple(arrays[f"{matrix}_{part}"] for part in ("data", "indices", "indptr")),
                shape=tuple(arrays[f"{matrix}_shape"]),
            )
            for matrix in ("adj", "attr")
        )
        topics = Categorical.of(arrays["class_names"][arrays["labels"]])
        return Graph.build(
            arrays["node_names"],
            np.column_stack(citations.nonzero()),
            directed=params.directed,
            attributes={"class": topics},
            features=words,
            label=Label.from_classes("class", topics),
        )


def _declare(
    id: str, authors: str, *, nodes: int, edges: int, arcs: int, classes: int
) -> Dataset[Direction]:
    file = f"{id}/{id}.npz"
    return Dataset(
        id=id,
        title=f"{id.capitalize()} citations",
        citation=f"{authors}; Shchur et al. 2018",
        params=Direction,
        files=(file,),
        traits=lambda params: Traits(
            nodes=nodes,
            edges=arcs if params.directed else edges,
            attributes={"class": AttributeTraits(groups=classes)},
            label="class",
            classes=classes,
            features="complete",
            directed=params.directed,
        ),
        load=partial(load, file),
    )


CORA = _declare("cora", "McCallum et al. 2000", nodes=2_708, edges=5_278, arcs=5_429, classes=7)
CITESEER = _declare(
    "citeseer", "Giles et al. 1998", nodes=3_312, edges=4_536, arcs=4_591, classes=6
)
