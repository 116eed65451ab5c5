"""What the config says about a user's own dataset."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, field_validator, model_validator

from evengraph.datasets.custom.spelling import fold
from evengraph.settings import Settings

# YAML turns each of these words into a boolean or null, so which one was typed is lost.
YAML_WORDS = {True: ("true", "yes"), False: ("false", "no"), None: ("null",)}


def _as_list(given: Any) -> Any:
    if given is None:
        return ()
    return given if isinstance(given, list | tuple) else (given,)


def _spellings(value: Any) -> tuple[Any, ...]:
    return YAML_WORDS[value] if value is None or isinstance(value, bool) else (value,)


Names = Annotated[tuple[str, ...], BeforeValidator(_as_list)]


class CustomDataset(Settings):
    edges: str
    nodes: str | None = None
    """The node table. On a two-sided graph, the users."""
    items: str | None = None

    source: str | None = None
    target: str | None = None
    id: str | None = None
    item_id: str | None = None
    """The four id columns. By default the first two of `edges`, and the first of the others."""

    sensitive: Names = ()
    continuous: Names = ()
    """The sensitive attributes that are numbers rather than groups."""
    label: str | None = None
    positive: str | None = None
    """The favourable class of a two-class label."""
    outcome: str | None = None
    """The quantity to predict in regression."""
    features: Names = ()
    missing: Names = ()
    """What marks an unknown value, besides an empty cell."""

    directed: bool = False
    weight: str | None = None
    bipartite: bool = False

    header: bool | None = None
    """Whether the edge list has a header. By default it has, unless those ids occur elsewhere."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark of text files, for numbers such as 1,234 that read both ways."""

    @property
    def paths(self) -> list[str]:
        """The files that the dataset is read from."""
        return list(dict.fromkeys(path for path in (self.edges, self.nodes, self.items) if path))

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that are read from the node and item tables, besides their ids."""
        return (*self.sensitive, *filter(None, [self.label, self.outcome]), *self.features)

    @field_validator("positive", mode="before")
    @classmethod
    def _spell_positive(cls, given: Any) -> Any:
        return None if given is None else _spellings(given)[0]

    @field_validator("missing", mode="before")
    @classmethod
    def _spell_markers(cls, given: Any) -> Any:
        return [word for marker in _as_list(given) for word in _spellings(marker)]

    @model_validator(mode="after")
    def _check_keys_agree(self) -> Self:
        if self.items and not self.bipartite:
            raise ValueError("An `items` table needs `bipartite: true`.")
        if self.bipartite and self.directed:
            raise ValueError("A two-sided graph is undirected. Remove `directed`.")
        if (self.source is None) != (self.target is None):
            raise ValueError("Give both `source` and `target`, or neither.")
        for key, needed in (("id", "nodes"), ("item_id", "items"), ("positive", "label")):
            if getattr(self, key) is not None and getattr(self, needed) is None:
                raise ValueError(f"`{key}` has no effect without `{needed}`. Add it.")
        return self

    @model_validator(mode="after")
    def _check_roles(self) -> Self:
        for key in ("sensitive", "features"):
            seen = set()
            for name in getattr(self, key):
                if fold(name) in seen:
                    raise ValueError(f"`{key}` lists {name!r} twice. Remove one.")
                seen.add(fold(name))
        for name in self.continuous:
            if fold(name) not in map(fold, self.sensitive):
                raise ValueError(f"{name!r} is in `continuous`, so list it in `sensitive` too.")
        for role, column in {"label": self.label, "outcome": self.outcome}.items():
            if column and fold(column) in map(fold, self.features):
                raise ValueError(
                    f"The {role} {column!r} is also a feature, which would give the answer away. "
                    "Remove it from `features`."
                )
        if self.label and fold(self.label) in map(fold, self.continuous):
            raise ValueError(f"The label {self.label!r} needs classes, so can't be `continuous`.")
        return self
