"""Read text as groups, merging the spellings of each."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from evengraph.columns import Categorical, Label
from evengraph.datasets.custom.limits import check_size
from evengraph.datasets.custom.spec import YAML_WORDS
from evengraph.datasets.custom.spelling import fold, tidy
from evengraph.errors import InputError, unknown

LISTED = 20
FAVOURABLE = {
    frozenset(pair): pair[0] for pair in (("1", "0"), ("1", "-1"), ("yes", "no"), ("true", "false"))
}


class Grouping(NamedTuple):
    groups: Categorical
    respelled: int
    """How many values were merged into a commoner spelling."""


def read_groups(values: Sequence[str], where: str, fix: str) -> Grouping:
    """Treat empty text as unknown. `fix` is the advice if nearly all values are different."""
    counts = Counter(filter(None, values))
    spellings: Counter[str] = Counter()
    for value, count in counts.items():
        spellings[tidy(value)] += count
    commonest: dict[str, str] = {}
    for spelling in sorted(spellings, key=lambda text: (-spellings[text], text)):
        commonest.setdefault(fold(spelling), spelling)
    if len(commonest) > max(10, counts.total() * 2 / 3):
        raise InputError(
            f"{where} has {len(commonest):,} different values among {counts.total():,} nodes, "
            f"too many to be groups. {fix}"
        )
    check_size(where, len(commonest), "distinct values")
    names = {value: commonest[fold(tidy(value))] for value in counts}
    respelled = sum(count for value, count in counts.items() if names[value] != value)
    return Grouping(Categorical.of(map(names.get, values)), respelled)


def list_groups(groups: Categorical) -> str:
    listed = [f"{name!r} ({size:,})" for name, size in zip(groups.names, groups.sizes, strict=True)]
    more = f" and {len(listed) - LISTED:,} more" if len(listed) > LISTED else ""
    return ", ".join(listed[:LISTED]) + more


def make_label(column: str, classes: Categorical, positive: str | None, where: str) -> Label:
    by_key = {fold(name): name for name in classes.names}
    if len(by_key) > 2:
        if positive is not None:
            raise InputError(
                f"{where}: `positive` needs two classes, but there are {list_groups(classes)}. "
                "Remove `positive`, or list the markers of unknown values in `missing`."
            )
        return Label.from_classes(column, classes)
    usual = FAVOURABLE.get(frozenset(by_key))
    if positive is None:
        if usual is None:
            raise InputError(
                f"{where} has the classes {list_groups(classes)}. "
                "Say which is the favourable one with `positive`."
            )
        return Label.from_classes(column, classes, by_key[usual])
    key = fold(positive)
    for candidate in next((words for words in YAML_WORDS.values() if key == words[0]), (key,)):
        if candidate in by_key:
            return Label.from_classes(column, classes, by_key[candidate])
    raise InputError(f"{where}, `positive`: {unknown('class', positive, classes.names)}")
