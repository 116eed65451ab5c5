"""What a measure reads when the groups mean nothing. Small or many groups leave gaps by chance."""

from evengraph.report.estimates import Estimate
from evengraph.report.headlines import Headline
from evengraph.report.results import Contest
from evengraph.report.seed_values import shortfall


def shuffled_measures(contest: Contest, among: list[Headline]) -> list[Headline]:
    return [measure for measure in among if f"{measure.metric}_shuffled" in contest.values]


def within_chance(contest: Contest, method: str, measure: Headline) -> bool:
    chance = shortfall(measure, contest.values[f"{measure.metric}_shuffled"])
    excess = Estimate.of((contest.values.cost(measure) - chance).loc[method])
    return excess.seeds > 1 and excess.sign <= 0


def chance_band(contest: Contest, measure: Headline) -> tuple[float, float] | None:
    """The lowest and the highest shuffled mean of the methods that predict something."""
    means = contest.values[f"{measure.metric}_shuffled"].drop(list(contest.flags)).mean(axis=1)
    return (float(means.min()), float(means.max())) if means.notna().any() else None
