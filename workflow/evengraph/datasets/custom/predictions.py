"""Read ready-made predictions: scored pairs, and classes of nodes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from evengraph.arrays import Bools, Floats, Ints
from evengraph.columns import Categorical, Label
from evengraph.datasets.custom.groups import FAVOURABLE, list_groups, make_label, read_groups
from evengraph.datasets.custom.lookup import NOT_FOUND, Lookup, free_columns, named_column
from evengraph.datasets.custom.numbers import read_numbers
from evengraph.datasets.custom.read import TableSource, table_from
from evengraph.datasets.custom.spelling import fold
from evengraph.datasets.custom.table import Column, Table
from evengraph.datasets.custom.vectors import ID_NAMES
from evengraph.errors import InputError

SCORE = ("score", "probability", "prob")
PREDICTION = ("prediction", "predicted", "pred", "y_pred", "decision")
LABEL = ("label", "truth", "actual", "y_true")
AS_SCORE = "Name a column of other numbers score."


@dataclass(frozen=True, eq=False)
class PredictedPairs:
    pairs: Ints
    scores: Floats | None
    decisions: Bools | None
    truth: Bools | None


@dataclass(frozen=True, eq=False)
class PredictedClasses:
    nodes: Ints
    predicted: Ints
    label: Label
    """The classes, and the true one of each row where it is known."""
    scores: Floats | None
    """Of the favourable class."""


def read_pairs(source: TableSource, name: str, lookup: Lookup) -> PredictedPairs:
    table, score, prediction, label = _read(source, name, lookup)
    pairs = lookup.pairs(lookup.end_columns(table, [score, prediction, label]))
    scores = read_scores(score, lookup) if score else None
    decisions, truth = (
        read_yes_or_no(column) if column else None for column in (prediction, label)
    )
    # A fixed order keeps the resampling independent of the file's.
    order = np.lexsort([key for key in (scores, decisions, truth, *pairs.T) if key is not None])
    rows = order[(pairs[order] != NOT_FOUND).all(axis=1)]
    if not len(rows):
        raise InputError(f"No pair in {table.path} has both of its ends in the graph.")
    counts = {
        "with an end that is not in the graph, left out": len(pairs) - len(rows),
        "that repeat another, kept": len(rows) - len(np.unique(pairs[rows], axis=0)),
    }
    lookup.notes.extend(f"Pairs in {table.path} {what}: {n:,}." for what, n in counts.items() if n)
    return PredictedPairs(
        pairs[rows],
        None if scores is None else scores[rows],
        None if decisions is None else decisions[rows],
        None if truth is None else truth[rows],
    )


def read_classes(
    source: TableSource, name: str, lookup: Lookup, positive: str | None, threshold: float | None
) -> PredictedClasses:
    """The true classes come from the table, or else from the graph's label."""
    table, score, prediction, label = _read(source, name, lookup)
    nodes = lookup.nodes(id_column(table, [score, prediction, label]), 0)
    rows = np.argsort(nodes)[(nodes == NOT_FOUND).sum() :]
    nodes, own = nodes[rows], lookup.graph.label
    if absent := len(lookup.graph.sides[0]) - len(nodes):
        lookup.notes.append(f"Nodes without a row in {table.path}, left out: {absent:,}.")
    truth, classes = [""] * len(nodes), []
    if label:
        markers = set(map(fold, lookup.missing))
        truth = ["" if fold(text) in markers else text for text in label.text.iloc[rows]]
    elif own:
        truth, classes = [[*own.names, ""][code] for code in own.codes[nodes]], list(own.names)
    same_classes = own and set(map(fold, {*truth})) <= {"", *map(fold, own.names)}
    if own and own.positive is not None and positive is None and same_classes:
        positive = own.names[own.positive]
    given = _given_classes(prediction, rows, {*truth, *classes} - {""}) if prediction else []
    if not (given or any(truth) or classes):
        classes, positive = ["no", "yes"], None
    where = table.path
    groups = read_groups([*truth, *given, *classes], where, AS_SCORE).groups
    coded = make_label("label", _two_or_more(groups, where), positive, where)
    scores = read_scores(score, lookup)[rows] if score else None
    if prediction:
        predicted = coded.codes[len(truth) : 2 * len(truth)]
    elif scores is None or threshold is None or coded.positive is None:
        raise InputError(
            f"{where} has scores but no prediction column. Add one, or with two classes give the "
            "lowest score that counts as favourable with `threshold`."
        )
    else:
        predicted = np.where(scores >= threshold, coded.positive, 1 - coded.positive)
    if coded.positive is not None:
        lookup.notes.append(f"The favourable class in {where} is {coded.names[coded.positive]!r}.")
    return PredictedClasses(
        nodes, predicted, replace(coded, codes=coded.codes[: len(nodes)]), scores
    )


def id_column(table: Table, taken: Iterable[Column | None]) -> Column:
    """The column that is named like ids, or else the first that is not taken."""
    ids = named_column(table, ID_NAMES) or table.ids(None, free_columns(table, taken, 1)[0])
    return table.unique_ids(ids.name)


def read_scores(column: Column, lookup: Lookup) -> Floats:
    fix = "Correct it, or remove the row."
    scores = read_numbers(column, lookup.decimal, fix)
    column.refuse(np.isnan(scores), f"is no number. {fix}")
    return scores


def read_yes_or_no(column: Column) -> Bools:
    meaning = {word: word == yes for words, yes in FAVOURABLE.items() for word in words}
    answers = column.text.map({text: meaning.get(fold(text)) for text in column.text.unique()})
    column.refuse(answers.isna(), f"is none of 1, 0, -1, yes, no, true and false. {AS_SCORE}")
    return answers.to_numpy(dtype=bool)


def _read(
    source: TableSource, name: str, lookup: Lookup
) -> tuple[Table, Column | None, Column | None, Column | None]:
    table = table_from(source, name, (*SCORE, *PREDICTION, *LABEL))
    lookup.notes.extend(table.notes)
    score, prediction, label = (named_column(table, names) for names in (SCORE, PREDICTION, LABEL))
    if not (score or prediction):
        raise InputError(
            f"{table.path} needs a column named score or prediction. "
            f"It has: {', '.join(table.names)}."
        )
    return table, score, prediction, label


def _given_classes(prediction: Column, rows: Ints, true_classes: set[str]) -> list[str]:
    prediction.refuse(prediction.text == "", "is no prediction. Fill it in, or remove the row.")
    prediction.refuse(
        prediction.text.str.fullmatch(r"[-+]?\d*[.,]\d*[1-9]\d*(?:[eE][-+]?\d+)?"),
        f"is no class. {AS_SCORE}",
    )
    # Otherwise 0 beside -1, or 1 beside yes, would pass for a further class.
    known = set(map(fold, true_classes))
    strange = ~prediction.text.isin([v for v in prediction.text.unique() if fold(v) in known])
    if len(known) == 2 or (known and strange.all()):
        prediction.refuse(
            strange,
            f"is none of the true classes, such as {min(true_classes)!r}. Spell both alike.",
        )
    return prediction.text.iloc[rows].tolist()


def _two_or_more(classes: Categorical, where: str) -> Categorical:
    if len(classes.names) < 2:
        raise InputError(
            f"{where} has one class only, {list_groups(classes)}, so there is nothing to compare."
        )
    return classes
