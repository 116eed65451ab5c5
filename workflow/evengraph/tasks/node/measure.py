"""Everything that is measured of a node classifier."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical, Continuous, Label
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.features import feature_vectors
from evengraph.metrics import utility
from evengraph.metrics.classes import MEASURES, ClassRates, class_rates, fairness
from evengraph.metrics.individual import consistency
from evengraph.metrics.rates import Rates
from evengraph.metrics.ties import hashed_order
from evengraph.metrics.undefined import Undefined
from evengraph.tasks.cell import QUADRATIC_SAMPLE, Cell
from evengraph.tasks.node.distance import FEATURE_DIMENSIONS, measure_by_distance
from evengraph.tasks.node.hold_out import HeldOutLabels
from evengraph.tasks.node.predict import NodePredictions
from evengraph.tasks.one_class import one_class_note
from evengraph.tasks.representation import (
    CONSISTENCY_NEIGHBOURS,
    dependence,
    measure_representation,
    neighbourhoods,
)
from evengraph.tasks.sheet import Sheet, left_out


@dataclass(frozen=True, eq=False)
class ClassifiedNodes:
    nodes: Ints
    label: Label
    probabilities: Floats
    """Like `label`, one row per entry of `nodes`."""

    @property
    def predicted(self) -> Ints:
        return self.probabilities.argmax(axis=1)

    def rates(self, attribute: Categorical) -> dict[str, ClassRates]:
        return class_rates(self.label, self.predicted, attribute.take(self.nodes))

    def probability_gap(self, attribute: Categorical) -> float:
        """It can show a difference that a classifier of nearly one class hides."""
        groups = attribute.take(self.nodes)
        return max(Rates.of(column, groups).gap() for column in self.probabilities.T)

    def fairness(self, metric: str, attribute: Categorical) -> float:
        return fairness(metric, self.label, self.predicted, attribute.take(self.nodes))


def measure(cell: Cell, held_out: HeldOutLabels, predictions: NodePredictions) -> Sheet:
    sheet = Sheet()
    for name, label in held_out.evaluated.items():
        nodes = np.flatnonzero(label.known)
        classified = ClassifiedNodes(nodes, label.take(nodes), predictions.probabilities[nodes])
        section = sheet.section(suffix="" if name == "test" else f"_{name}")
        if name == "validation" and held_out.validation_shown:
            section = section.section(note="these labels chose the epoch")
        section = section.section(note=one_class_note(classified.predicted))
        _measure_utility(section, classified)
        for of_attribute, attribute in cell.attributes(section):
            if isinstance(attribute, Continuous):
                values = attribute.values[nodes]
                arguments = values, classified.probabilities, cell.seed
                of_attribute.add("distance_correlation_scores", dependence, *arguments)
                if name == "test":
                    of_positives = _dependence_of_positives, classified, values, cell.seed
                    of_attribute.add("distance_correlation_positives", *of_positives)
            else:
                _measure_groups(of_attribute, classified, attribute)
                if name == "test":
                    _measure_details(of_attribute, cell, classified, attribute)
        if name == "test":
            section.add("consistency", _consistency, cell, classified)
            _measure_stability(section, cell.fitted, classified)
            training, correct = (
                np.flatnonzero(held_out.classifier.known),
                classified.predicted == classified.label.codes,
            )
            measure_by_distance(section, cell, training, nodes, correct)
    measure_representation(sheet, cell, "node")
    return sheet


def _measure_utility(sheet: Sheet, classified: ClassifiedNodes) -> None:
    truth, predicted = classified.label.codes, classified.predicted
    sheet.add("accuracy", utility.accuracy, truth, predicted)
    sheet.add("f1_macro", utility.macro_f1, truth, predicted)
    if (positive := classified.label.positive) is not None:
        scores = classified.probabilities[:, positive]
        sheet.add("auc", utility.auc, truth == positive, scores)
        sheet.add("ap", utility.average_precision, truth == positive, scores)
        sheet.add("f1", utility.f1, truth == positive, predicted == positive)
        sheet.add("positive_rate", np.mean, predicted == positive)
    else:
        averaged = sheet.section(note="averaged equally over classes")
        averaged.add("auc", utility.macro_auc, truth, classified.probabilities)
        averaged.add("f1", utility.macro_f1, truth, predicted)
        commonest = predicted == np.bincount(predicted).argmax()
        sheet.add("positive_rate", np.mean, commonest, note="of the class predicted most")


def _measure_groups(sheet: Sheet, classified: ClassifiedNodes, attribute: Categorical) -> None:
    per_class = classified.rates(attribute).values()
    absent = {name for rates in per_class for name in rates.selected.left_out}
    no_positive = {name for rates in per_class for name in rates.true_positive.left_out}
    no_negative = {name for rates in per_class for name in rates.false_positive.left_out}
    omitted = {"equal_opportunity": no_positive, "equalised_odds": no_positive | no_negative}
    for metric in MEASURES:
        note = left_out(sorted(omitted.get(metric, absent)))
        sheet.add(metric, classified.fairness, metric, attribute, note=note)
    sheet.add("statistical_parity_mean_score", classified.probability_gap, attribute)


def _measure_details(
    sheet: Sheet, cell: Cell, classified: ClassifiedNodes, attribute: Categorical
) -> None:
    """The rates behind the gaps, each class's own gaps, and the gaps of shuffled groups."""
    per_class = classified.rates(attribute)
    for name, rates in per_class.items():
        section = sheet.section(suffix=f"_class_{name}") if len(per_class) > 1 else sheet
        section.add_rates("statistical_parity", rates.selected)
        section.add_rates("equal_opportunity", rates.true_positive)
        section.add_rates("false_positive_rate", rates.false_positive)
        for metric, (of_class, _) in MEASURES.items() if len(per_class) > 1 else ():
            section.add(metric, of_class, rates)
    for metric in MEASURES if cell.permutations else ():
        of_groups = partial(classified.fairness, metric)
        sheet.add(f"{metric}_shuffled", cell.by_chance, of_groups, attribute)


def _dependence_of_positives(classified: ClassifiedNodes, values: Floats, seed: int) -> float:
    """Equal opportunity for a number: among nodes that deserve it, does their chance follow it?"""
    if (positive := classified.label.positive) is None:
        raise Undefined("the label has no favourable class")
    deserving = classified.label.codes == positive
    return dependence(values[deserving], classified.probabilities[deserving, positive], seed)


def _measure_stability(sheet: Sheet, fitted: Fitted, classified: ClassifiedNodes) -> None:
    """The share of test nodes whose class changes when the network's inputs do."""
    changes = {
        "counterfactual_unfairness": (fitted.counterfactual_classes, "the attribute"),
        "instability": (fitted.noisy_classes, "features"),
    }
    for metric, (classes, changed) in changes.items():
        if classes is None:
            sheet.add_undefined(metric, f"the method is not a classifier with {changed} as input")
        else:
            sheet.add(metric, np.mean, classes[..., classified.nodes] != classified.predicted)


def _consistency(cell: Cell, classified: ClassifiedNodes) -> float:
    """Neighbours are taken in the features or, if there are none to use, in the graph."""
    graph = cell.training
    sample = hashed_order(graph.ids[classified.nodes, None].tolist(), cell.seed)[:QUADRATIC_SAMPLE]
    nodes = classified.nodes[sample]
    if (features := graph.complete_features) is None:
        positions = neighbourhoods(graph)[nodes]
    else:
        positions = feature_vectors(features[nodes], FEATURE_DIMENSIONS)
    return consistency(classified.predicted[sample], positions, CONSISTENCY_NEIGHBOURS)
