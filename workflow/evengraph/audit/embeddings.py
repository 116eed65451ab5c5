"""What is measured of an embedding's vectors."""

from dataclasses import replace

import numpy as np

from evengraph.audit import attacks
from evengraph.audit.sheet import AuditSheet
from evengraph.columns import UNKNOWN, Categorical
from evengraph.metrics import individual, influence
from evengraph.metrics.scored_embedding import ScoredEmbedding

NO_NEIGHBOURS = "no edge has a vector at both ends"


def measure_vectors(sheet: AuditSheet, scored: ScoredEmbedding) -> None:
    present, vectors = scored.present, scored.vectors
    sheet.add("nodes_without_vector", np.sum, ~present)
    if absent := (~present).sum():
        sheet = sheet.section(note=f"{absent:,} nodes without a vector left out")
    _measure_individuals(sheet, scored)
    for section, attribute in sheet.attributes():
        if isinstance(attribute, Categorical):
            groups = replace(attribute, codes=np.where(present, attribute.codes, UNKNOWN))
            attacks.measure_attacks(section, vectors, groups)
            continue
        values = np.where(present, attribute.values, np.nan)
        section.add_dependence("distance_correlation", values, vectors)
        for metric in attacks.FORMS:
            section.add_undefined(metric, "the attribute is continuous (see distance_correlation)")


def _measure_individuals(sheet: AuditSheet, scored: ScoredEmbedding) -> None:
    present = scored.present
    vectors, links = scored.vectors[present], sheet.graph.links[present][:, present]
    relative = "individual_bias_relative"
    if links.nnz:
        sheet.add("individual_bias", individual.individual_bias, vectors, links)
        bias = sheet.add(relative, individual.relative_individual_bias, vectors, links)
        if bias is not None:
            parts = influence.on_relative_individual_bias(vectors, links, bias)
            sheet.bound_by(relative, bias, parts, (0, np.inf))
    else:
        for metric in ("individual_bias", relative):
            sheet.add_undefined(metric, NO_NEIGHBOURS)
    reason = "all neighbours have the same vector" if links.nnz else NO_NEIGHBOURS
    for hops, scores in scored.individual.items():
        metric = "individual_score_mean" + (f"_{hops}_hops" if hops > 1 else "")
        sheet.add_mean(metric, scores, reason)
        for section, attribute in sheet.attributes():
            if isinstance(attribute, Categorical):
                section.add_gap_of_means(metric, scores, attribute)
