"""The method that reads back what another program made of an exported training view."""

from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from evengraph.errors import InputError
from evengraph.external.folders import folders_of_any_split, view_folder
from evengraph.locations import EXPORTS
from evengraph.methods.declaration import EMBEDDING_TASKS, Method, Situation, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.view import View
from evengraph.settings import Settings

FILES = ("embedding", "item_embedding", "scores")


class Params(Settings):
    folder: str = Field(EXPORTS, description="Where `evengraph export` wrote the views.")
    dataset: str = Field("", description="The dataset's folder in it. By default its name.")
    embedding: str | None = Field(None, description="The file of vectors in each view's folder.")
    item_embedding: str | None = Field(None, description="That of a two-sided graph's items.")
    scores: str | None = Field(None, description="The file of the method's own predictions.")
    absent: Literal["refuse", "zeros"] = Field("refuse", description="For nodes without a vector.")
    decimal: Literal[".", ","] | None = Field(None, description="The files' decimal mark.")

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        for key in FILES:
            if (name := getattr(self, key)) is not None and Path(name).name != name:
                raise ValueError(
                    f"`{key}` is the name of a file in each view's folder, not a path."
                )
        return self

    @property
    def embeds(self) -> bool:
        return bool(self.embedding or not self.scores)

    def files(self, bipartite: bool) -> dict[str, str]:
        """By key. The usual names stand in for those that are needed and not given."""
        usual = {"embedding": "embedding.csv", "item_embedding": "item_embedding.csv"}
        needed = list(usual)[: 1 + bipartite] if self.embeds else []
        names = {key: getattr(self, key) or usual[key] for key in needed}
        return names | ({"scores": self.scores} if self.scores else {})


def fit(view: View, params: Params, seed: int) -> Fitted:
    from evengraph.external.results import read_results

    folder = view_folder(params.folder, params.dataset, view, seed)
    paths = {key: folder / name for key, name in params.files(view.graph.bipartite).items()}
    for path in paths.values():
        if not path.is_file():
            others = folders_of_any_split(params.folder, params.dataset, view.task, seed)
            raise InputError(_why_missing(path, others))
    return read_results(view, paths, params.absent == "zeros", params.decimal)


def _why_missing(path: Path, folders: list[Path]) -> str:
    steps = "Train your method on the files in that folder, and write the result there."
    if not path.parent.is_dir():
        steps = f"Run `evengraph export` with this config. {steps}"
    for other in folders:
        if (other / path.name).is_file():
            return (
                f"There is no {path}. The one in {other} was trained on another split, "
                f"which may hold this one's test answers. {steps}"
            )
    return f"There is no {path}. {steps}"


def _declines(situation: Situation, params: Params) -> str | None:
    if params.scores and situation.task not in ("link", "node"):
        return "reads `scores` for the link and node tasks only"
    if params.scores and situation.task == "node" and situation.traits.bipartite:
        return "reads no `scores` of classes on a two-sided graph"
    return None


EXTERNAL = Method(
    id="external",
    title="Results of another program",
    kind="plain",
    citation="",
    params=Params,
    fit=fit,
    supports=Supports(
        tasks=(*EMBEDDING_TASKS, "rank"), directed=True, bipartite=True, weights=True
    ),
    declines=_declines,
)
