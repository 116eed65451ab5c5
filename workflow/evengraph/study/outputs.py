"""The paths of a study's tables, figures and page."""

from dataclasses import dataclass

TABLE_FORMATS = ("csv", "md", "tex")
FIGURE_FORMATS = ("png", "pdf")
FRAMES = ("metrics", "groups", "runs")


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
    def partial(self) -> "Outputs":
        return Outputs(f"{self.folder}/partial")

    def frame(self, name: str, kind: str = "parquet") -> str:
        return f"{self.folder}/{name}.{kind}"

    def table(self, name: str) -> list[str]:
        return [f"{self.folder}/tables/{name}.{kind}" for kind in TABLE_FORMATS]

    def figure(self, name: str) -> list[str]:
        return [f"{self.folder}/figures/{name}.{kind}" for kind in FIGURE_FORMATS]
