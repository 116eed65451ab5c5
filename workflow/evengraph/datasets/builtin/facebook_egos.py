"""SNAP's ten Facebook ego networks, with SNAP's profiles or with BiaScope's genders."""

from collections import defaultdict

import numpy as np

from evengraph.arrays import Floats, Ints, Strings
from evengraph.columns import Categorical
from evengraph.datasets.declaration import Dataset, Files
from evengraph.graph import Graph
from evengraph.settings import Settings
from evengraph.traits import AttributeTraits, Traits

EDGES = "facebook-e/facebook_combined.txt.gz"
PROFILES = "facebook-e/facebook.tar.gz"
BIASCOPE_GENDERS = "facebook-e/node_genders.txt"
BIASCOPE_EMBEDDING = "biascope/Facebook_Node2Vec_64_embedding.npy"


def load(files: Files, params: Settings) -> Graph:
    from evengraph.datasets.ego_networks import read_profiles, split_gender
    from evengraph.datasets.published_formats import tar_members

    members = tar_members(files[PROFILES], lambda name: "feat" in name)
    # Each ego has columns of its own, and a node may be a friend of several.
    profiles = defaultdict[str, set[str]](set)
    for ego in (name.removesuffix(".feat") for name in members if name.endswith(".feat")):
        rows = members[f"{ego}.feat"] + f"\n{ego} ".encode() + members[f"{ego}.egofeat"]
        for node, flags in read_profiles(rows, members[f"{ego}.featnames"]).items():
            profiles[node] |= flags
    ids, edges = _friendships(files)
    gender, features = split_gender([profiles[node] for node in ids], "gender;anonymized ")
    return Graph.build(ids, edges, attributes={"gender": gender}, features=features)


def load_biascope(files: Files, params: Settings) -> Graph:
    from evengraph.datasets.published_formats import text_columns

    ids, edges = _friendships(files)
    genders = dict(text_columns(files[BIASCOPE_GENDERS], 2, ",", header=True).tolist())
    return Graph.build(
        ids,
        edges,
        attributes={"gender": Categorical.of(genders.get(node) for node in ids)},
        notes=("BiaScope's group 0 includes 84 people who state no gender.",),
    )


def published_embedding(files: Files, graph: Graph) -> Floats:
    """Return BiaScope's node2vec vectors, row i for `graph.ids[i]`.

    They were trained on every edge, so they may be audited but never used as features.
    """
    from evengraph.datasets.published_formats import positions

    row_ids, _ = _friendships(files)
    return np.load(files[BIASCOPE_EMBEDDING], allow_pickle=False)[positions(row_ids, graph.ids)]


def _friendships(files: Files) -> tuple[Strings, Ints]:
    """Return the ids by first appearance, the order of BiaScope's rows, and the edges."""
    from evengraph.datasets.published_formats import positions, text_columns

    pairs = text_columns(files[EDGES], 2)
    ids = np.array(list(dict.fromkeys(pairs.ravel().tolist())))
    return ids, positions(ids, pairs)


GENDER = {"gender": AttributeTraits(groups=2, missing=True)}

FACEBOOK_E = Dataset(
    id="facebook-e",
    title="Facebook ego networks",
    citation="McAuley and Leskovec 2012",
    params=Settings,
    files=(EDGES, PROFILES),
    traits=lambda _: Traits(nodes=4_039, edges=88_234, attributes=GENDER, features="complete"),
    load=load,
)

BIASCOPE = Dataset(
    id="biascope",
    title="Facebook ego networks, as in BiaScope",
    citation="McAuley and Leskovec 2012; Rissaki et al. 2022",
    params=Settings,
    files=(EDGES, BIASCOPE_GENDERS, BIASCOPE_EMBEDDING),
    traits=lambda _: Traits(nodes=4_039, edges=88_234, attributes=GENDER),
    load=load_biascope,
)
