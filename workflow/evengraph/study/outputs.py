"""The paths of a study's tables, figures and page."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

TABLE_FORMATS = ("csv", "md", "tex")
FIGURE_FORMATS = ("png", "pdf")
FRAMES = ("metrics", "groups", "runs")
COMPARISONS = {
    "bases": (["paired"], ["paired"]),
    "trials": (["chosen", "trials"], ["fronts"]),
    "compare_measures": (["correlations", "samplers"], ["correlations", "samplers"]),
}
"""The tables and the figures that a dataset gets for each of its roles."""


@dataclass(frozen=True)
class Outputs:
    folder: str

    @property
    def frames(self) -> list[str]:
        return [self.frame(name, kind) for name in FRAMES for kind in ("parquet", "csv")]

    @property
    def page(self) -> str:
        return f"{self.folder}/report/index.html"

    @property
    def page_data(self) -> str:
        return f"{self.folder}/report/data"

    @property
    def findings(self) -> str:
        return f"{self.folder}/findings.md"

    @property
    def partial(self) -> "Outputs":
        return Outputs(f"{self.folder}/partial")

    def frame(self, name: str, kind: str = "parquet") -> str:
        return f"{self.folder}/{name}.{kind}"

    def table(self, name: str) -> list[str]:
        return [f"{self.folder}/tables/{name}.{kind}" for kind in TABLE_FORMATS]

    def figure(self, name: str) -> list[str]:
        return [f"{self.folder}/figures/{name}.{kind}" for kind in FIGURE_FORMATS]

    def comparisons(self, summaries: Mapping[str, Mapping[str, Any]]) -> list[str]:
        """The files that compare the methods, given each dataset's roles."""
        paths = [self.findings, *self.table("ranking") * (len(summaries) > 1)]
        for dataset, roles in summaries.items():
            for role, (tables, figures) in COMPARISONS.items():
                if roles.get(role):
                    paths += [p for stem in tables for p in self.table(f"{stem}-{dataset}")]
                    paths += [p for stem in figures for p in self.figure(f"{stem}-{dataset}")]
        return paths
