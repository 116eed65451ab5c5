"""Find the methods that look fair only because they predict nothing."""

import pandas as pd

from evengraph.report.estimates import Estimate
from evengraph.report.headlines import Headline
from evengraph.report.seed_values import SeedValues

FLAG = "‡"
FLAG_NOTE = f"{FLAG} Predicts nothing, so its gaps mean nothing"
ONE_CLASS, BY_CHANCE = "one class", "no better than chance"
CHANCE = {"auc": 0.5, "r2": 0.0}
"""What a constant gets, where that is known without running one."""
NEARLY_ALL = 0.95
SLIGHT_LEAD, CLEAR_LEAD = 0.02, 0.1
"""As shares of the best method's utility. Between the two, the interval decides."""


def predicts_one_class(values: SeedValues) -> pd.DataFrame:
    """By method and seed."""
    positive = values["positive_rate"]
    # With many classes, which have no AP, the rate is that of the class predicted most.
    nearly_all = (positive >= NEARLY_ALL) | ((1 - positive >= NEARLY_ALL) & values["ap"].notna())
    # A class may truly be that rare. A classifier that finds it beats any constant's macro F1.
    finds_rare_class = values["f1_macro"] >= 0.5
    return (nearly_all & ~finds_rare_class) | (values["largest_cluster"] >= NEARLY_ALL)


def flag_methods(
    values: SeedValues, utility: Headline | None, uninformed: list[str]
) -> dict[str, str]:
    """The reason, for each method that is flagged."""
    flags = {method: BY_CHANCE for method in uninformed if method in values.methods}
    if utility is None:
        return flags
    measured = values[utility.metric].notna().sum(axis=1)
    one_class = predicts_one_class(values).sum(axis=1)
    leads = leads_over_chance(values, utility, uninformed)
    scale = values[utility.metric].mean(axis=1).max()
    for method in measured.index[measured > 0]:
        if 2 * one_class[method] >= measured[method]:
            flags[method] = ONE_CLASS
        elif leads is not None and _is_no_lead(Estimate.of(leads.loc[method]), abs(scale)):
            flags[method] = BY_CHANCE
    return {method: flags[method] for method in values.methods if method in flags}


def leads_over_chance(
    values: SeedValues, utility: Headline, uninformed: list[str]
) -> pd.DataFrame | None:
    """By method and seed. None if chance is not known."""
    if utility.metric in CHANCE:
        return values[utility.metric] - CHANCE[utility.metric]
    costs = values.cost(utility)
    controls = costs.reindex(uninformed).mean(axis=1).dropna()
    return costs.loc[controls.idxmin()] - costs if len(controls) else None


def _is_no_lead(lead: Estimate, scale: float) -> bool:
    # With two or three seeds an interval is so wide that it would hold even a large lead.
    in_doubt = lead.seeds > 1 and lead.sign <= 0 and lead.mean < CLEAR_LEAD * scale
    return bool(in_doubt or lead.mean <= SLIGHT_LEAD * scale)
