import gzip
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evengraph.datasets.custom.embeddings import read_embedding
from evengraph.datasets.custom.lookup import Lookup
from evengraph.errors import InputError

IDS = ["007", "NA", "7"]
VECTORS = np.array([[0.5, 1], [-2, 3], [4, 0.25]])
FRAME = pd.DataFrame(VECTORS, pd.Index(IDS, name="id"), ["x", "y"])
ROWS = "007,0.5,1\nNA,-2,3\n7,4,0.25\n"


@pytest.fixture
def read(load):
    graph = load("source,target\n7,007\n007,NA\n", nodes="id,s\n7,a\nNA,b\n007,b\n", sensitive="s")

    def read(source):
        """Return the vectors in the order of IDS."""
        if isinstance(source, str) and "\n" in source:
            Path("e.txt").write_bytes(source.encode())
            source = "e.txt"
        vectors = read_embedding("e", source, None, Lookup(graph)).vectors
        return vectors[pd.Index(graph.ids).get_indexer(IDS)]

    return read


@pytest.mark.parametrize(
    "source",
    [
        ROWS,
        "id,x,y\n" + ROWS,
        "node,0,1\n" + ROWS,
        "stranger,9,9\n" + ROWS,
        "3 2\n" + ROWS.replace(",", " ").replace("\n", " \n"),
        "3 2\n" + ROWS.replace(",", "\t"),
        "\ufeffMy vectors\r\n\r\n ID ;x;y\r\n" + ROWS.replace(",", ";").replace(".", ","),
        "x,y,id\n0.5,1,007\n-2,3,NA\n4,0.25,7\n",
        FRAME,
        FRAME.reset_index(),
        FRAME.rename_axis(None),
        (IDS, VECTORS.astype(np.float32)),
        dict(zip(IDS, VECTORS, strict=True)),
    ],
)
def test_every_form_gives_the_same_vectors(read, source):
    assert read(source).tolist() == VECTORS.tolist()


def test_typed_and_packed_files(read):
    from gensim.models import KeyedVectors

    model = KeyedVectors(2)
    model.add_vectors(IDS, VECTORS)
    model.save_word2vec_format("e.emb")
    Path("e.emb.gz").write_bytes(gzip.compress(Path("e.emb").read_bytes()))
    FRAME.to_parquet("wide.parquet")
    FRAME.to_excel("e.xlsx")
    pd.DataFrame({"id": IDS, "vector": VECTORS.tolist()}).to_parquet("lists.parquet")
    np.save("e.npy", VECTORS)
    Path("ids.txt").write_text("id\n" + "\n".join(IDS))
    for source in ("e.emb.gz", "wide.parquet", "e.xlsx", "lists.parquet", ("ids.txt", "e.npy")):
        assert read(source).tolist() == VECTORS.tolist()


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (VECTORS, "does not say which node"),
        (pd.DataFrame(VECTORS), "is in the graph|needs a column of ids"),
        ((IDS[:2], VECTORS), "3 rows, but 2 ids"),
        ((["7", "7", "NA"], VECTORS), "id of an earlier row"),
        ((IDS, VECTORS[:, 0]), "one row of numbers per node"),
        ((IDS, VECTORS * 1j), "real numbers"),
        ((IDS, VECTORS * np.inf), "missing, infinite"),
        (",x,y\n0,1,2\n7,3,4\n", "may hold row numbers"),
        ("4 2\n" + ROWS.replace(",", " "), "announces 4 vectors"),
        ("id,x,y\n7,1,\nNA,1,2\n", "line 2.*missing"),
        ("id,x,y\n7,1,high\nNA,1,2\n", "'high' is not a number"),
        ("7,1,nan\nNA,1,2\n", "'nan' is not a number"),
        ("id,x,s\n7,1,0\n", "the attribute 's' as a column"),
        ("id,x\n7.0,1\n", "No id in"),
        ("id,x,y\n7,1,\nNA,1,\n", "line 2.*missing"),
        ("id,x\n", "no vectors"),
    ],
)
def test_doubtful_embeddings_are_refused(read, source, said):
    with pytest.raises(InputError, match=said):
        read(source)


def test_a_pickled_array_is_not_loaded(read):
    np.save("e.npy", VECTORS.astype(object))
    with pytest.raises(InputError, match="can't be read as a NumPy array"):
        read((IDS, "e.npy"))
