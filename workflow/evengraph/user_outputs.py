"""Write results without harming what they were made from."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from evengraph.errors import InputError
from evengraph.report.parquet import write_parquet
from evengraph.storage import atomic

DATA_FORMATS = (".csv", ".csv.gz", ".parquet")


def check_outputs(outputs: Iterable[Path], inputs: Iterable[str | Path]) -> None:
    inputs = [Path(path) for path in inputs if Path(path).exists()]
    for output in outputs:
        if output.is_dir():
            raise InputError(f"{output} is a folder, so it can't be written. Choose another `out`.")
        if blocked := next((folder for folder in output.parents if folder.is_file()), None):
            raise InputError(f"{blocked} is a file, not a folder. Choose another `out`.")
        if output.exists() and any(map(output.samefile, inputs)):
            raise InputError(
                f"{output} is an input, and would be overwritten. Choose another `out`."
            )


def check_data_format(path: Path) -> None:
    if not path.name.endswith(DATA_FORMATS):
        raise InputError(f"The name {path} must end in one of: {', '.join(DATA_FORMATS)}.")


def write_data(frame: pd.DataFrame, path: Path) -> None:
    """For programs to read, so ids are exact: none gets the apostrophe that guards spreadsheets."""
    if path.suffix == ".parquet":
        write_parquet(frame, path)
        return
    with atomic(path) as scratch:
        frame.to_csv(scratch, index=False)
