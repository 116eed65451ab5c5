"""Put node pairs into groups by the attribute of their ends. An unknown end makes them unknown."""

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import UNKNOWN, Categorical, Continuous
from evengraph.metrics.undefined import Undefined
from evengraph.traits import Side


def intra_or_inter(attribute: Categorical, pairs: Ints, side: Side = "all") -> Categorical:
    if side != "all":
        raise Undefined(f"only the {side} have the attribute: see the pair_type forms")
    first, second = attribute.codes[pairs].T
    codes = np.where(attribute.known[pairs].all(axis=1), first != second, UNKNOWN)
    return Categorical(codes, ("intra", "inter"))


def pair_types(attribute: Categorical, pairs: Ints, side: Side = "all") -> Categorical:
    """The unordered pair of groups, or the group of the one side that has the attribute."""
    if side != "all":
        return attribute.take(pairs[:, 0 if side == "users" else 1])
    names = attribute.names
    low, high = np.sort(attribute.codes[pairs].astype(np.int64), axis=1).T
    known = low != UNKNOWN
    occurring, inverse = np.unique(low[known] * len(names) + high[known], return_inverse=True)
    codes = np.full(len(pairs), UNKNOWN)
    codes[known] = inverse
    ends = zip(*np.divmod(occurring, len(names)), strict=True)
    return Categorical(codes, tuple(f"{names[a]} – {names[b]}" for a, b in ends))


def end_groups(attribute: Categorical, pairs: Ints, side: Side = "all") -> Categorical:
    """All pairs under their first end's group, then under their second's."""
    ends = attribute.take(pairs.T.ravel())
    known = np.tile(attribute.known[pairs].all(axis=1), 2) | (side != "all")
    return Categorical(np.where(known, ends.codes, UNKNOWN), attribute.names)


def pair_values(attribute: Continuous, pairs: Ints, side: Side = "all") -> Floats:
    """The difference between the ends' values, or the value of the one end that has one."""
    first, second = attribute.values[pairs].T
    return {"all": np.abs(first - second), "users": first, "items": second}[side]
