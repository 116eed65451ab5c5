"""How well the values that were hidden from a method are guessed back."""

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical, Continuous
from evengraph.graph import Graph
from evengraph.metrics.rates import Rates
from evengraph.tasks.hiding import Shown
from evengraph.tasks.sheet import Sheet


def measure_hiding(sheet: Sheet, truth: Graph, shown: Shown) -> None:
    """Beside each guess's quality is that of guessing without the graph."""
    for name, seen in shown.graph.attributes.items():
        true, section = truth.attributes[name], sheet.section(attribute=name)
        hidden, given = (np.flatnonzero(true.known & m) for m in (shown.hidden, ~shown.hidden))
        section.add("hidden_nodes", len, hidden)
        if not seen.known[hidden].any():
            continue
        if isinstance(true, Categorical) and isinstance(seen, Categorical):
            _measure_groups(section, true.take(hidden), seen.codes[hidden], true.take(given))
        elif isinstance(true, Continuous) and isinstance(seen, Continuous):
            _measure_numbers(section, true.values[hidden], seen.values[hidden], true.values[given])


def _measure_groups(sheet: Sheet, true: Categorical, guesses: Ints, given: Categorical) -> None:
    correct = guesses == true.codes
    by_group = Rates.of(correct, true)
    sheet.add("imputation_accuracy", np.mean, correct)
    sheet.add("imputation_accuracy_balanced", np.nanmean, by_group.values)
    sheet.add("imputation_accuracy_baseline", np.mean, true.codes == given.sizes.argmax())
    sheet.add_rates("imputation_accuracy", by_group)


def _measure_numbers(sheet: Sheet, true: Floats, guesses: Floats, given: Floats) -> None:
    sheet.add("imputation_error", np.mean, np.abs(guesses - true))
    sheet.add("imputation_error_baseline", np.mean, np.abs(given.mean() - true))
