"""The profiles in SNAP's ego networks, which Facebook and Google+ lay out alike."""

from collections.abc import Collection

from scipy import sparse

from evengraph.columns import Categorical
from evengraph.datasets.published_formats import indicators


def read_profiles(rows: bytes, column_names: bytes) -> dict[str, set[str]]:
    """Return the names of each node's flags, given a `.feat` file and its `.featnames`."""
    names = [line.split(b" ", 1)[1].decode(errors="replace") for line in column_names.splitlines()]
    profiles = {}
    for node, *flags in (line.split() for line in rows.decode().splitlines() if line.strip()):
        if len(flags) != len(names) or not set(flags) <= {"0", "1"}:
            raise ValueError(f"node {node} should have {len(names)} flags, each 0 or 1")
        profiles[node] = {name for name, flag in zip(names, flags, strict=True) if flag == "1"}
    return profiles


def split_gender(
    profiles: Collection[set[str]], prefix: str
) -> tuple[Categorical, sparse.csr_array]:
    """Return the gender, from the flags that start with `prefix`, and the others as features."""
    stated = [{flag for flag in profile if flag.startswith(prefix)} for profile in profiles]
    gender = Categorical.of(
        min(flags).removeprefix(prefix) if len(flags) == 1 else None for flags in stated
    )
    others = (profile - flags for profile, flags in zip(profiles, stated, strict=True))
    return gender, indicators(others)
