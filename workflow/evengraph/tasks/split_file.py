"""The config's description of a table that gives a split, and the stages that then make it."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import model_validator

from evengraph.datasets.checksums import checksums
from evengraph.settings import Settings


class SplitFile(Settings):
    file: str
    part: str | None = None
    """The column that names each row's part."""
    time: str | None = None
    """Or the column by which the earliest rows go to training, and the latest to test."""
    decimal: Literal[".", ","] | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.part is None) == (self.time is None):
            raise ValueError("Name one column: either under `part` or under `time`.")
        if not Path(self.file).is_file():
            raise ValueError(f"There is no file {self.file} (looked from {Path.cwd()}).")
        return self

    @property
    def column(self) -> str:
        return self.part or self.time or ""


class EdgeSplitFile(SplitFile):
    source: str | None = None
    target: str | None = None
    header: bool | None = None

    @model_validator(mode="after")
    def _check_ends(self) -> Self:
        if (self.source is None) != (self.target is None):
            raise ValueError("Give both `source` and `target`, or neither.")
        return self


class LabelSplitFile(SplitFile):
    id: str | None = None


def read_by(module: str, given: SplitFile | None) -> dict[str, Any]:
    """What the split and hold_out stages need besides their usual settings."""
    if given is None:
        return {}
    return {"source": module, "given": given.model_dump(), "reads": checksums([given.file])}
