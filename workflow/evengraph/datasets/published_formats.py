"""What the built-in loaders share. It imports pandas, so they import it inside `load`."""

import tarfile
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import IO, Any

import numpy as np
import pandas as pd
from scipy import sparse

from evengraph.arrays import Ints, Strings
from evengraph.columns import Categorical


def text_columns(
    file: Path | IO[bytes], count: int, separator: str = r"\s+", *, header: bool = False
) -> Strings:
    """Read a table's first columns as text, so that no id passes through a number."""
    table = pd.read_csv(
        file,
        sep=separator,
        header=None,
        skiprows=int(header),
        usecols=range(count),
        dtype=str,
        na_filter=False,
        skipinitialspace=True,
    )
    return table.to_numpy(dtype=np.str_)


def positions(ids: Strings, wanted: Strings) -> Ints:
    """Replace each id of `wanted`, an array of any shape, with its position in `ids`."""
    index = pd.Index(ids)
    if not index.is_unique:
        raise ValueError(f"the id {index[index.duplicated()][0]!r} names two nodes")
    found = index.get_indexer(pd.Index(wanted.ravel())).reshape(wanted.shape)
    if (found < 0).any():
        raise ValueError(f"the id {str(wanted[found < 0][0])!r} is not among the nodes")
    return found


def named_groups(values: Iterable[Any], names: Mapping[Any, str | None]) -> Categorical:
    """Name a column's codes. None means unknown, and a code without a name is an error."""
    values = list(values)
    if unexpected := set(values) - set(names):
        raise ValueError(f"expected one of {list(names)}, found {min(map(str, unexpected))}")
    return Categorical.of(names[value] for value in values)


def indicators(tags_by_node: Iterable[Collection[Any]]) -> sparse.csr_array:
    """Return one 0/1 column for each tag that occurs, in sorted order."""
    from sklearn.preprocessing import MultiLabelBinarizer

    matrix = MultiLabelBinarizer(sparse_output=True).fit_transform(tags_by_node)
    return sparse.csr_array(matrix).sorted_indices()


def tar_members(path: Path, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """Read an archive's wanted files, by base name, in one pass and without unpacking it."""
    found = {}
    with tarfile.open(path) as archive:
        for member in archive:
            name = PurePosixPath(member.name).name
            if wanted(name) and (file := archive.extractfile(member)):
                found[name] = file.read()
    return found
