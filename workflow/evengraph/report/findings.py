"""A few plain sentences on one graph: what is worth using, at what cost, and what is noise."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import pandas as pd

from evengraph.metrics.pareto import on_front
from evengraph.report.estimates import Estimate
from evengraph.report.flags import leads_over_chance
from evengraph.report.headlines import Headline
from evengraph.report.results import Contest, Results
from evengraph.report.seed_values import label
from evengraph.report.shuffled import within_chance
from evengraph.report.tables import markdown_text

MOST_NAMED = 5
MOST_ADVISED = 3
LEAD_KEPT = 0.5
"""The share of its base's lead over chance that a method must keep to be advised."""


def findings(contest: Contest) -> list[str]:
    sentences: list[str] = []
    sound = [m for m in contest.methods if m not in contest.flags]
    unsteady = _unsteady(contest, sound)
    sound = [m for m in sound if m not in unsteady]
    if contest.utility:
        rivals = contest.values.cost(contest.utility).loc[sound].mean(axis=1).dropna().sort_values()
        learnt = [m for m in rivals.index if m not in contest.roles.controls]
        if learnt:
            sentences += _Reading(contest, contest.utility, learnt, rivals).sentences()
        elif len(rivals):
            sentences.append(f"Only controls predict anything here: {_listed(rivals.index)}.")
    if flagged := [m for m in contest.flags if m not in contest.roles.uninformed]:
        named = _listed(f"{m} ({contest.flags[m]})" for m in flagged)
        sentences.append(f"Predicting nothing, so not to be read as fair: {named}.")
    if unsteady:
        sentences.append(f"Left out for one class or no value in some seeds: {_listed(unsteady)}.")
    if selection := contest.selection:
        misses = [f"{m} ({why})" for m in selection.swept if (why := selection.misses(m))]
        sentences += [f"Without a chosen setting: {_listed(misses)}."] * bool(misses)
    return sentences or ["No method predicts anything here."]


def findings_markdown(study: Iterable[Results]) -> str:
    lines = ["# Findings", "", "Differences are paired by seed, with 95% t intervals."]
    for contest in (contest for results in study for contest in results.main_contests):
        lines += ["", f"## {markdown_text(contest.title)}", ""]
        lines += [f"- {markdown_text(sentence)}" for sentence in findings(contest)]
    return "\n".join([*lines, ""])


def _unsteady(contest: Contest, methods: list[str]) -> list[str]:
    if contest.utility is None:
        return []
    seeds = contest.values[contest.utility.metric].count(axis=1)
    return [m for m in methods if 0 < seeds[m] < seeds.max() or contest.has_empty_gaps(m)]


class _Reading:
    def __init__(
        self, contest: Contest, utility: Headline, learnt: list[str], rivals: "pd.Series[float]"
    ) -> None:
        """`learnt` has no control or flagged method, and `rivals` the controls too; best first."""
        self.contest, self.values, self.utility = contest, contest.values, utility
        self.learnt, self.rivals = learnt, list(rivals.index)
        self.pairs = {
            method: base
            for method, base in contest.bases.items()
            if method in learnt and not contest.has_empty_gaps(base)
        }

    def sentences(self) -> Iterator[str]:
        yield self._most_accurate()
        if not self.contest.fairness:
            return
        main, *others = self.contest.fairness
        yield from self._fairest(main)
        if len(self.values.seeds) < 2:
            yield "With one seed, no difference can be told from noise."
        elif self.pairs:
            yield from self._worth_using(main)
            yield from (text for measure in others for text in self._also_improved(measure))
            yield from self._no_help(main)
        elif not self.contest.bases:
            yield "No method ran beside its base model, so none is compared with it."

    def _most_accurate(self) -> str:
        best = self.learnt[0]
        text = f"Most accurate: {best} ({self._standing(best)})."
        if level := self._level_with(best, self.utility):
            text += f" Within noise of it: {_listed(level)}."
        if controls := self.rivals[: self.rivals.index(best)]:
            reached = self.values.estimate(controls[0], self.utility.metric)
            text += f" The control {controls[0]} reaches {reached}, more than any method."
        return text

    def _fairest(self, measure: Headline) -> Iterator[str]:
        costs = self.values.cost(measure).loc[self.learnt].mean(axis=1).dropna()
        if len(costs) < 2:
            return
        best = str(costs.idxmin())
        text = f"Fairest by {label(measure)}: {best} ({self._standing(best)})."
        if level := self._level_with(best, measure):
            text += f" Within noise of it: {_listed(level)}."
        chance = [m for m in costs.index if within_chance(self.contest, m, measure)]
        yield text + f" Not clearly above shuffled groups: {_listed(chance)}." * bool(chance)

    def _worth_using(self, measure: Headline) -> Iterator[str]:
        fairer = self._moved(measure, +1)
        if not fairer:
            yield f"No method is clearly fairer than its base model by {label(measure)}."
            return
        means = [self.values.cost(h).loc[self.learnt].mean(axis=1) for h in (measure, self.utility)]
        ruined = [m for m in fairer if self._loses_most(m)]
        fairer = [m for m in fairer if m not in ruined]
        points = pd.concat(means, axis=1).drop(ruined).dropna()
        front = [m for m in fairer if m in points.index[on_front(points.to_numpy())]]
        # The two ends of the front and its middle show the range of trades on offer.
        places = [i * (len(front) - 1) // (MOST_ADVISED - 1) for i in range(MOST_ADVISED)]
        advised = [front[i] for i in sorted(set(places))] if front else []
        for method in advised:
            yield f"Worth using: {self._trade(method, measure)}.{self._caveat(method, measure)}"
        if not front:
            yield f"No fair method stands out as worth using by {label(measure)}."
        if rest := [m for m in front if m not in advised]:
            yield f"Also worth using, at costs between those: {_listed(rest)}."
        if beaten := [m for m in fairer if m not in front]:
            yield (
                f"Fairer than their base by {label(measure)}, but another method is on average "
                f"both fairer and more accurate: {_listed(beaten)}."
            )
        if ruined:
            lead = f"lead over chance in {label(self.utility)}"
            yield f"Fairer than their base, but with under half of its {lead}: {_listed(ruined)}."

    def _loses_most(self, method: str) -> bool:
        leads = leads_over_chance(self.values, self.utility, self.contest.roles.uninformed)
        if leads is None:
            return False
        return bool(leads.loc[method].mean() < LEAD_KEPT * leads.loc[self.pairs[method]].mean())

    def _caveat(self, method: str, measure: Headline) -> str:
        gap = self.values.cost(measure).mean(axis=1)
        ahead = self.rivals[: self.rivals.index(method)]
        controls = [m for m in ahead if m not in self.learnt and gap[m] <= gap[method]]
        return f" But the control {controls[0]} is on average better in both." if controls else ""

    def _also_improved(self, measure: Headline) -> Iterator[str]:
        if fairer := self._moved(measure, +1):
            best = min(fairer, key=lambda m: self.values.cost(measure).loc[m].mean())
            count = f"{len(fairer)} of {len(self.pairs)} methods improve on their base"
            yield f"By {label(measure)}, {count}. The fairest: {self._trade(best, measure)}."

    def _no_help(self, main: Headline) -> Iterator[str]:
        if worse := self._moved(main, -1):
            yield f"Clearly less fair than their base by {label(main)}: {_listed(worse)}."
        measures = self.contest.fairness
        gains = {
            method: [self.values.gain(method, base, measure) for measure in measures]
            for method, base in self.pairs.items()
        }
        tested = {m: own for m, own in gains.items() if any(gain.seeds > 1 for gain in own)}
        if noise := [m for m, own in tested.items() if not any(gain.sign for gain in own)]:
            named = _listed(map(label, measures))
            yield f"Any change in {named} from the base is within noise for: {_listed(noise)}."

    def _trade(self, method: str, measure: Headline) -> str:
        base = self.pairs[method]
        gain, loss = (self.values.gain(method, base, h) for h in (measure, self.utility))
        amount = f"{_size(loss)} in {label(self.utility)}"
        if loss.sign:
            cost = f"at a cost of {amount}" if loss.sign < 0 else f"and also gains {amount}"
        else:
            cost = f"with a change in {label(self.utility)} that is within noise ({loss})"
        return f"{method} improves {label(measure)} by {gain} over {base}, {cost}"

    def _moved(self, measure: Headline, sign: int) -> list[str]:
        """Most accurate first."""
        paired = [m for m in self.learnt if m in self.pairs]
        return [m for m in paired if self.values.gain(m, self.pairs[m], measure).sign == sign]

    def _level_with(self, best: str, measure: Headline) -> list[str]:
        gains = {m: self.values.gain(best, m, measure) for m in self.learnt if m != best}
        level = [m for m, gain in gains.items() if gain.seeds > 1 and not gain.sign]
        return sorted(level, key=lambda method: gains[method].mean)

    def _standing(self, method: str) -> str:
        measures = self.contest.measures[:2]
        return ", ".join(f"{label(h)} {self.values.estimate(method, h.metric)}" for h in measures)


def _size(change: Estimate) -> Estimate:
    return replace(change, mean=abs(change.mean))


def _listed(items: Iterable[str]) -> str:
    names = list(items)
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
