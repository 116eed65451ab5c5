"""What is measured of recommendations, whether an embedding's or ready-made."""

from dataclasses import replace

import numpy as np

from evengraph.arrays import Bools, Floats, Ints
from evengraph.audit.sheet import DIFFERENCE, SHARE, AuditSheet
from evengraph.columns import Categorical
from evengraph.graph import Graph
from evengraph.metrics.bootstrap import Interval, largest_size_interval
from evengraph.metrics.node_scores import group_scores, list_counts, list_shares, on_offer
from evengraph.metrics.ranking import top_k_shares
from evengraph.metrics.rates import Rates
from evengraph.metrics.retrieval import recall_and_ndcg
from evengraph.metrics.scored_embedding import NOBODY
from evengraph.tasks.link.recommendations import GroupPairs
from evengraph.traits import recommendable_attributes, side_of

FIFTHS = ("most linked", "second", "third", "fourth", "least linked")
NO_LISTS = "no node has a list: an embedding of users needs one of items too"
NO_GROUPS = "nothing that can be recommended has a known group"
SAMPLED = "only a sample of the nodes has lists: raise `most_lists`"


def measure_lists(
    sheet: AuditSheet, lists: Ints, offered: Bools, test_edges: Ints | None, owners: int
) -> None:
    """`offered` marks the nodes that the system knows. It was asked for `owners` nodes' lists."""
    graph, k = sheet.graph, sheet.options.top_k
    sheet, lists = sheet.section(note=f"top {k}"), lists[:, :k]
    known = offered[graph.sides[0]].sum()
    if sampled := bool(owners < known and (lists != NOBODY).any()):
        sheet = sheet.section(note=f"lists of {owners:,} of {known:,} nodes")
    targets = on_offer(graph, offered)
    _measure_popularity(sheet, targets, lists, sampled)
    recommendable, equal = recommendable_attributes(graph), group_scores(graph, targets, lists, [k])
    for section, _ in sheet.attributes():
        if attribute := recommendable.get(name := str(section.attribute)):
            _measure_exposure(section, targets, lists, attribute, equal[name][0])
            _measure_acceptance(section, lists, offered, attribute, sampled)
    _measure_retrieval(sheet, lists, test_edges)


def population_shares(targets: Ints, attribute: Categorical) -> Floats:
    """Each group's share of the targets, counting those of unknown group in the whole."""
    return attribute.take(targets).sizes / len(targets)


def against_population(targets: Ints, attribute: Categorical, scores: Floats) -> Floats:
    """Turn group scores, which start from equal shares, into those from the population's."""
    shares = population_shares(targets, attribute)
    return scores - 1 / max(int(np.count_nonzero(shares)), 1) + shares


def _measure_popularity(sheet: AuditSheet, targets: Ints, lists: Ints, sampled: bool) -> None:
    graph, filled = sheet.graph, lists != NOBODY
    listed = filled.any(axis=1)
    # Nodes of equal degree at a cut belong to both fifths in part.
    degrees, member = graph.degrees[None, targets].astype(float), np.zeros((graph.n_nodes, 6))
    for fifth in range(1, 6):
        member[targets, fifth] = top_k_shares(degrees, max(1, round(len(targets) * fifth / 5)))[0]
    places = sum(member[picks] * (picks != NOBODY)[:, None] for picks in lists[listed].T)
    shares = np.diff(places, axis=1) / filled[listed].sum(axis=1, keepdims=True)
    sheet.add_mean("popular_share", shares[:, 0], NO_LISTS)
    if listed.any():
        _add_columns(sheet, "exposure_by_popularity", FIFTHS, shares)
    if sampled or not listed.any():
        sheet.add_undefined("coverage", SAMPLED if sampled else NO_LISTS)
    else:
        sheet.add("coverage", lambda: len(np.unique(lists[filled])) / len(graph.sides[1]))


def _measure_exposure(
    sheet: AuditSheet, targets: Ints, lists: Ints, attribute: Categorical, equal: Floats
) -> None:
    graph, shares = sheet.graph, list_shares(lists, attribute)
    population = population_shares(targets, attribute)
    offered = population > 0
    names = tuple(name for name, kept in zip(attribute.names, offered, strict=True) if kept)
    _add_columns(sheet, "exposure", names, shares[:, offered])
    forms = {
        "group_score": equal,
        "group_score_population": against_population(targets, attribute, equal),
    }
    for metric, scores in forms.items():
        means, draws = _add_columns(sheet, metric, names, scores[:, offered], DIFFERENCE)
        if np.isnan(means).any() or not names:
            sheet.add_undefined(f"{metric}_max", NO_LISTS if names else NO_GROUPS)
            continue
        sheet.add(f"{metric}_max", np.max, np.abs(means))
        sheet.bound(f"{metric}_max", largest_size_interval(means, draws))
    if side_of(graph, attribute) == "all":
        known = np.flatnonzero(attribute.known)
        own = shares[known, attribute.codes[known]]
        sheet.add_mean("own_group_share", own, NO_LISTS)
        excess = own - population[attribute.codes[known]]
        sheet.add_mean("own_group_excess", excess, NO_LISTS, DIFFERENCE)


def _add_columns(
    sheet: AuditSheet, metric: str, names: tuple[str, ...], table: Floats, within: Interval = SHARE
) -> tuple[Floats, Floats]:
    """Average each column over the nodes that have a row. Returns the means and their draws."""
    table = table[~np.isnan(table).any(axis=1)]
    means = table.mean(axis=0) if len(table) else np.full(len(names), np.nan)
    draws = sheet.bootstrap().of_means(table)
    sheet.add_groups(metric, Rates(names, means, np.full(len(names), len(table))), draws, within)
    return means, draws


def _measure_acceptance(
    sheet: AuditSheet, lists: Ints, offered: Bools, attribute: Categorical, sampled: bool
) -> None:
    """Its rates are per possible pair, so nodes that take no part must not be counted."""
    graph, listed = sheet.graph, (lists != NOBODY).any(axis=1)
    saturated = np.diff(graph.adjacency.indptr) >= len(graph.sides[1]) - (not graph.bipartite)
    asked = listed | (saturated & offered)
    reason = SAMPLED if sampled else None if listed.any() else NO_LISTS
    if graph.is_item is None and (offered & ~asked).any():
        reason = reason or "some nodes can be recommended but have no list"
    nodes = np.flatnonzero(
        asked if graph.is_item is None else np.where(graph.is_item, offered, asked)
    )
    # Only the nodes and their sides are read from this graph.
    part = Graph(graph.ids[nodes], graph.edges[:0], graph.weights[:0])
    if graph.is_item is not None:
        part = replace(part, is_item=graph.is_item[nodes])
    owners = nodes[part.sides[0]]
    others = np.where(lists[owners] == owners[:, None], NOBODY, lists[owners])
    picks = list_counts(others, attribute).astype(float)
    pairs = GroupPairs(part, attribute.take(nodes))
    for suffix, measure in {"": Rates.variance, "_gap": Rates.gap}.items():
        metric = f"acceptance_rate_parity{suffix}"
        if reason:
            sheet.add_undefined(metric, reason)
        else:
            sheet.add(metric, measure, pairs.acceptance_rates(picks))


def _measure_retrieval(sheet: AuditSheet, lists: Ints, test_edges: Ints | None) -> None:
    metrics = [f"{name}_at_{lists.shape[1]}" for name in ("recall", "ndcg")]
    if test_edges is None:
        for metric in metrics:
            sheet.add_undefined(metric, "no test edges were given")
        return
    listed = (lists != NOBODY).any(axis=1)
    if unlisted := (~listed[np.unique(test_edges[:, 0])]).sum():
        sheet = sheet.section(note=f"{unlisted:,} nodes with test edges but no list left out")
    for metric, values in zip(metrics, recall_and_ndcg(lists, test_edges), strict=True):
        values = np.where(listed, values, np.nan)
        sheet.add_mean(metric, values, "no node with a list has a test edge")
        for section, attribute in sheet.attributes():
            if isinstance(attribute, Categorical) and side_of(sheet.graph, attribute) != "items":
                section.add_gap_of_means(metric, values, attribute)
