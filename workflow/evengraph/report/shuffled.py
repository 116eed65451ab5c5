"""What a measure reads when the groups mean nothing. Small or many groups leave gaps by chance."""

from evengraph.report.estimates import Estimate
from evengraph.report.headlines import Headline
from evengraph.report.results import Contest
from evengraph.report.seed_values import shortfall


def shuffled_measures(contest: Contest, among: list[Headline]) -> list[Headline]:
    return [measure for measure in among if f"{measure.metric}_shuffled" in contest.values]


def within_chance(contest: Contest, method: str, measure: Headline) -> bool:
    """The test is on signed values: noise alone would put a distance from the ideal above 0."""
    own, chance = (contest.values[measure.metric + suffix] for suffix in ("", "_shuffled"))
    difference = Estimate.of((own - chance).loc[method])
    excess = (shortfall(measure, own) - shortfall(measure, chance)).loc[method].mean()
    return difference.seeds > 1 and bool(difference.sign == 0 or excess <= 0)


def chance_band(contest: Contest, measure: Headline) -> tuple[float, float] | None:
    """The lowest and the highest shuffled mean of the methods that predict something."""
    means = contest.values[f"{measure.metric}_shuffled"].drop(list(contest.flags)).mean(axis=1)
    return (float(means.min()), float(means.max())) if means.notna().any() else None
