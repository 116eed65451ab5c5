"""Take a plug-in's measure of one cell."""

from dataclasses import replace
from typing import Any

import numpy as np

from evengraph.columns import Categorical
from evengraph.discovery import blaming
from evengraph.methods.fitted import Fitted
from evengraph.methods.view import View
from evengraph.metrics.declaration import Answers, Evidence, Measure
from evengraph.tasks.sheet import Sheet


def take_measure(
    measure: Measure, view: View, seed: int, fitted: Fitted, held_out: Any, predictions: Any
) -> Sheet:
    embedding = None if fitted.embedding is None else fitted.vectors()
    answers = _answers(view.task, held_out, predictions)
    evidence, sheet = Evidence(view.graph, view.task, seed, embedding, answers), Sheet()
    with blaming(measure.compute):
        if measure.attributes == "none":
            sheet.add(measure.id, measure.compute, evidence)
        for name, attribute in view.graph.attributes.items():
            kind = "categorical" if isinstance(attribute, Categorical) else "continuous"
            if measure.attributes in (kind, "all"):
                section = sheet.section(attribute=name)
                section.add(measure.id, measure.compute, replace(evidence, attribute=attribute))
    return sheet


def _answers(task: str, held_out: Any, predictions: Any) -> Answers | None:
    if task == "link":
        examples, scores = held_out.evaluated["test"], predictions.scores["test"]
        return Answers(examples.pairs, examples.truth, scores >= predictions.threshold, scores)
    if task == "node":
        label = held_out.evaluated["test"]
        nodes = np.flatnonzero(label.known)
        chances = predictions.probabilities[nodes]
        return Answers(nodes, label.codes[nodes], chances.argmax(axis=1), chances)
    return None
