"""Parquet tables that carry their format version."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from evengraph.storage import FORMAT_KEY, FORMAT_VERSION, atomic, check_format


def write_parquet(frame: pd.DataFrame, path: str | Path) -> None:
    table = pa.Table.from_pandas(frame, preserve_index=False)
    marked = table.schema.metadata | {FORMAT_KEY: str(FORMAT_VERSION)}
    with atomic(path) as scratch:
        parquet.write_table(table.replace_schema_metadata(marked), scratch)


def read_parquet(path: str | Path) -> pd.DataFrame:
    # A table that a user has filtered and saved again has lost the mark.
    marks = parquet.read_schema(path).metadata or {}
    check_format(path, int(marks.get(FORMAT_KEY.encode(), FORMAT_VERSION)))
    return pd.read_parquet(path)
