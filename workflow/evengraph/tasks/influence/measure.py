"""How far cascades from the chosen influencers spread, overall and in each group."""

from functools import partial

import numpy as np

from evengraph.arrays import Floats, Ints
from evengraph.columns import Categorical
from evengraph.metrics.cascades import simulate
from evengraph.metrics.rates import Rates
from evengraph.randomness import stream
from evengraph.tasks.cell import Cell
from evengraph.tasks.influence.hold_out import Campaign
from evengraph.tasks.representation import dependence, measure_representation
from evengraph.tasks.sheet import Sheet, left_out


def measure(cell: Cell, campaign: Campaign, influencers: Ints) -> Sheet:
    sheet = Sheet()
    spread = _measure_cascades(sheet, cell, campaign, influencers)
    greedy = _measure_cascades(sheet.section(suffix="_greedy"), cell, campaign, campaign.greedy)
    sheet.add("spread_relative", np.divide, spread, greedy)
    measure_representation(sheet, cell, "influence")
    return sheet


def _measure_cascades(sheet: Sheet, cell: Cell, campaign: Campaign, influencers: Ints) -> float:
    """They run on the true edges, never on repaired ones."""
    graph, rng = cell.training, stream(cell.seed, "cascades")
    reached, sizes = simulate(graph.adjacency, influencers, campaign.chance, campaign.runs, rng)
    if graph.weighted:
        sheet = sheet.section(note="cascades ignore the edge weights")
    sheet.add("spread", np.mean, reached)
    sheet.add("spread_error", lambda: sizes.std(ddof=1) / np.sqrt(len(sizes)) / graph.n_nodes)
    chosen = np.isin(np.arange(graph.n_nodes), influencers)
    for section, attribute in cell.attributes(sheet):
        if isinstance(attribute, Categorical):
            _measure_groups(section, cell, reached, attribute)
            section.add_rates("influencers", Rates.of(chosen, attribute))
        else:
            section.add(
                "distance_correlation_scores", dependence, attribute.values, reached, cell.seed
            )
    return float(reached.mean())


def _measure_groups(sheet: Sheet, cell: Cell, reached: Floats, attribute: Categorical) -> None:
    rates = Rates.of(reached, attribute)
    sheet = sheet.section(note=left_out(rates.left_out))
    sheet.add("spread_gap", rates.gap)
    sheet.add("spread_ratio", rates.smallest_ratio)
    sheet.add("spread_variance", rates.variance)
    sheet.add("spread_worst_group", np.nanmin, rates.values)
    sheet.add_rates("spread_gap", rates)
    if cell.permutations:
        sheet.add("spread_gap_shuffled", cell.by_chance, partial(_gap, reached), attribute)


def _gap(reached: Floats, groups: Categorical) -> float:
    return Rates.of(reached, groups).gap()
