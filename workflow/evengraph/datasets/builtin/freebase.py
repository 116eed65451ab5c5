"""FB15k-237: the triples of all three splits. As edges they lose their relations."""

import numpy as np

from evengraph.columns import Categorical
from evengraph.datasets.declaration import Dataset, Direction, Files
from evengraph.graph import Graph
from evengraph.traits import AttributeTraits, Traits

ARCHIVE = "fb15k-237/FB15k-237.tar.gz"
SPLITS = ("train.txt", "valid.txt", "test.txt")
GENDER_RELATION = "/people/person/gender"
GENDERS = {"/m/05zppz": "male", "/m/02zsn": "female", None: None}


class Params(Direction):
    gender: bool = True
    """Turn the gender triples from edges into an attribute."""


def load(files: Files, params: Params) -> Graph:
    from evengraph.datasets.published_formats import (
        named_groups,
        positions,
        tar_members,
    )

    splits = tar_members(files[ARCHIVE], lambda name: name in SPLITS)
    # Not through text_columns: as fixed-width text the long relation names take too much memory.
    triples = [line.split("\t") for name in SPLITS for line in splits[name].decode().splitlines()]
    pairs = np.array([(head, tail) for head, _, tail in triples])
    ids = np.unique(pairs)
    relations = [relation for _, relation, _ in triples]
    attributes = {}
    if params.gender:
        states_gender = np.array([relation == GENDER_RELATION for relation in relations])
        gender_of = dict(pairs[states_gender].tolist())
        attributes["gender"] = named_groups(map(gender_of.get, ids), GENDERS)
        pairs, relations = pairs[~states_gender], [r for r in relations if r != GENDER_RELATION]
    return Graph.build(
        ids,
        positions(ids, pairs),
        directed=params.directed,
        attributes=attributes,
        relations=Categorical.of(relations),
    )


def traits(params: Params) -> Traits:
    edges = 282_551 if params.directed else 247_294
    return Traits(
        nodes=14_541,
        edges=edges - 4_530 if params.gender else edges,
        attributes={"gender": AttributeTraits(groups=2, missing=True)} if params.gender else {},
        directed=params.directed,
        triples=True,
    )


FB15K_237 = Dataset(
    id="fb15k-237",
    title="Freebase FB15k-237",
    citation="Toutanova and Chen 2015",
    params=Params,
    files=(ARCHIVE,),
    traits=traits,
    load=load,
    whole={"gender": False},
)
