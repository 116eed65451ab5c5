"""MovieLens users and the films they rated. The 1M loader has not yet met the real file."""

from collections.abc import Mapping
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import numpy as np
from scipy import sparse

from evengraph.arrays import Strings
from evengraph.columns import UNKNOWN, Attribute, Categorical, Continuous, Outcome
from evengraph.datasets.declaration import Counts, Dataset, Files, Unpinned, Weighting
from evengraph.graph import Graph
from evengraph.traits import AttributeTraits, Traits

RATINGS_100K = "movielens-100k/u.data"
USERS_100K = "movielens-100k/u.user"
FILMS_100K = "movielens-100k/u.item"
ARCHIVE_1M = "movielens-1m/ml-1m.zip"

GENDERS = {"F": "female", "M": "male"}
AGE_BRACKETS = {
    "1": "1-17",
    "18": "18-24",
    "25": "25-34",
    "35": "35-44",
    "45": "45-49",
    "50": "50-55",
    "56": "56+",
}


class Params100K(Weighting):
    liked: bool = False
    """Keep only the ratings of 4 and 5, as MONET does."""


class Params1M(Weighting, Unpinned):
    pass


def load_100k(files: Files, params: Params100K) -> Graph:
    from evengraph.datasets.published_formats import named_groups, text_columns

    users, ages, genders, occupations = text_columns(files[USERS_100K], 4, "|").T
    films = _split_lines(files[FILMS_100K].read_bytes(), "|")
    attributes: dict[str, Attribute] = {
        "gender": named_groups(genders, GENDERS),
        "occupation": Categorical.of(occupations),
        "age": Continuous(ages.astype(float)),
    }
    genres = sparse.csr_array(films[:, 5:].astype(float))
    ratings = text_columns(files[RATINGS_100K], 3)
    if params.liked:
        ratings = ratings[ratings[:, 2].astype(float) >= 4]
    graph = _rating_graph(users, attributes, films[:, 0], genres, ratings, params)
    age = graph.attributes["age"]
    assert isinstance(age, Continuous)
    return replace(graph, outcome=Outcome(age.values, "age"))


def load_1m(files: Files, params: Params1M) -> Graph:
    from evengraph.datasets.published_formats import indicators, named_groups, text_columns

    with ZipFile(files[ARCHIVE_1M]) as archive:
        users, genders, ages, occupations, _ = _split_lines(archive.read("ml-1m/users.dat"), "::").T
        films, _, genre_lists = _split_lines(archive.read("ml-1m/movies.dat"), "::").T
        # With a separator of one character, pandas uses its fast parser.
        ratings = text_columns(BytesIO(archive.read("ml-1m/ratings.dat").replace(b"::", b" ")), 3)
    attributes = {
        "gender": named_groups(genders, GENDERS),
        "occupation": Categorical.of(occupations),
        "age": named_groups(ages, AGE_BRACKETS),
    }
    genres = indicators(names.split("|") for names in genre_lists)
    return _rating_graph(users, attributes, films, genres, ratings, params)


def _split_lines(text: bytes, separator: str) -> Strings:
    return np.array([line.decode("latin-1").split(separator) for line in text.splitlines() if line])


def _rating_graph(
    users: Strings,
    user_attributes: Mapping[str, Attribute],
    films: Strings,
    genres: sparse.csr_array,
    ratings: Strings,
    params: Weighting,
) -> Graph:
    from evengraph.datasets.published_formats import positions

    ends = positions(users, ratings[:, 0]), len(users) + positions(films, ratings[:, 1])
    return Graph.build(
        np.concatenate([users, films]),
        np.column_stack(ends),
        weights=ratings[:, 2].astype(float) if params.weighted else None,
        is_item=np.repeat([False, True], [len(users), len(films)]),
        attributes={name: _pad(column, len(films)) for name, column in user_attributes.items()},
        features=sparse.vstack([sparse.csr_array((len(users), genres.shape[1])), genres]),
        notes=("The features are the films' genres, and all 0 for users.",),
    )


def _pad(column: Attribute, films: int) -> Attribute:
    """Leave the users' attribute unknown for the films."""
    if isinstance(column, Continuous):
        return Continuous(np.pad(column.values, (0, films), constant_values=np.nan))
    return replace(column, codes=np.pad(column.codes, (0, films), constant_values=UNKNOWN))


def _traits(nodes: int, edges: int, age_groups: int | None, params: Weighting) -> Traits:
    groups = {"gender": 2, "occupation": 21, "age": age_groups}
    return Traits(
        nodes=nodes,
        edges=edges,
        attributes={name: AttributeTraits(groups=n, side="users") for name, n in groups.items()},
        outcome=None if age_groups else "age",
        features="complete",
        weighted=params.weighted,
        bipartite=True,
    )


MOVIELENS_100K = Dataset(
    id="movielens-100k",
    title="MovieLens 100K",
    citation="Harper and Konstan 2015",
    params=Params100K,
    files=(RATINGS_100K, USERS_100K, FILMS_100K),
    traits=lambda params: _traits(943 + 1_682, 55_375 if params.liked else 100_000, None, params),
    load=load_100k,
)

NODES_1M, EDGES_1M = 6_040 + 3_883, 1_000_209

MOVIELENS_1M = Dataset(
    id="movielens-1m",
    title="MovieLens 1M",
    citation="Harper and Konstan 2015",
    params=Params1M,
    files=(ARCHIVE_1M,),
    traits=lambda params: _traits(NODES_1M, EDGES_1M, len(AGE_BRACKETS), params),
    load=load_1m,
    published_counts=lambda _: Counts((NODES_1M, NODES_1M), (EDGES_1M, EDGES_1M)),
)
