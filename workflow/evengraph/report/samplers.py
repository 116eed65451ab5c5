"""How the conclusions on link prediction move with the sampler of the test negatives."""

from dataclasses import asdict
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from evengraph.report.correlations import rank_correlation
from evengraph.report.estimates import estimate_text, interval_caption
from evengraph.report.flags import FLAG, FLAG_NOTE
from evengraph.report.method_key import add_grid, figure_with_key, method_styles, nothing_to_draw
from evengraph.report.paired import verdict
from evengraph.report.results import Contest, Results
from evengraph.report.seed_values import label
from evengraph.report.tables import MISSING, Table
from evengraph.tasks.link.declaration import SAMPLERS

COLUMNS = ["sampler", "method", "metric", "mean", "half_width", "seeds", "planned"]
COLUMNS += ["verdict", "flag"]


def sampler_exhibits(results: Results) -> tuple[pd.DataFrame, list[Table], Figure]:
    links = [c for c in results.main_contests if c.task == "link" and c.utility]
    others = {name: contest.under(f"_{name}") for contest in links for name in SAMPLERS}
    ran = {name: contest for name, contest in others.items() if "auc" in contest.values}
    if not ran:
        message = "Link prediction ran under no other sampler."
        return pd.DataFrame(columns=COLUMNS), [], nothing_to_draw(message)
    samplers = {"uniform": links[0]} | ran
    rows = [
        {"sampler": sampler, "method": method, "metric": measure.metric}
        | asdict(contest.values.estimate(method, measure.metric))
        | {"verdict": verdict(contest, method, measure) if method in contest.bases else None}
        | {"flag": contest.flags.get(method)}
        for sampler, contest in samplers.items()
        for measure in contest.measures[:2]
        for method in contest.methods
    ]
    tables = [_conclusions(samplers), _values(samplers)]
    return pd.DataFrame(rows, columns=COLUMNS), tables, _figure(results, samplers)


def _conclusions(samplers: dict[str, Contest]) -> Table:
    uniform, rows = samplers["uniform"], []
    for measure, (name, contest) in product(uniform.measures[:2], samplers.items()):
        costs = contest.meaningful_costs(measure)
        means = costs.mean(axis=1).dropna()
        best = str(means.idxmin()) if len(means) else MISSING
        verdicts = {m: [verdict(c, m, measure) for c in (uniform, contest)] for m in uniform.bases}
        changed = "; ".join(
            f"{method}: {before or FLAG} → {now or FLAG}"
            for method, (before, now) in verdicts.items()
            if before != now
        )
        agreement = estimate_text(rank_correlation(costs, uniform.meaningful_costs(measure)), ".2f")
        rows.append([measure.header, name, best, changed or MISSING, agreement])
    return Table(
        f"{uniform.title}: what changes with the sampler of the test negatives.",
        ["Measure", "Sampler", "Best", "Changed against the base", "Rank correlation with uniform"],
        rows,
        text_columns=4,
        footnotes=[f"A method that predicts nothing under a sampler ({FLAG}) is left out there."],
    )


def _values(samplers: dict[str, Contest]) -> Table:
    uniform = samplers["uniform"]
    columns = list(product(uniform.measures[:2], samplers))

    def cell(method: str, metric: str, contest: Contest) -> str:
        return f"{contest.values.estimate(method, metric)}{f' {FLAG}' * (method in contest.flags)}"

    return Table(
        f"{uniform.title}, under each sampler. {interval_caption(len(uniform.values.seeds))}",
        ["Method", *(f"{label(measure)}, {name}" for measure, name in columns)],
        [[m, *(cell(m, h.metric, samplers[name]) for h, name in columns)] for m in uniform.methods],
        footnotes=[f"{FLAG_NOTE}."],
    )


def _figure(results: Results, samplers: dict[str, Contest]) -> Figure:
    uniform = samplers["uniform"]
    styles, measures = method_styles(results.methods, uniform.roles.controls), uniform.measures[:2]
    drawn = uniform.summary[uniform.summary["metric"].isin([h.metric for h in measures])]
    figure, (part,) = figure_with_key(1, drawn, styles, uniform.flags)
    panels = part.subplots(1, len(measures), squeeze=False)[0]
    # Side by side, so that the intervals don't hide each other.
    shifts = np.linspace(-0.2, 0.2, len(uniform.methods))
    for panel, measure in zip(panels, measures, strict=True):
        for shift, method in zip(shifts, uniform.methods, strict=True):
            found = [c.values.estimate(method, measure.metric) for c in samplers.values()]
            means, spreads = [e.mean for e in found], [e.half_width for e in found]
            style = styles[method] | {"linewidth": 0.5, "markersize": 3.5}
            panel.errorbar(np.arange(len(samplers)) + shift, means, spreads, **style)
        panel.set_xticks(range(len(samplers)), samplers)
        panel.set_ylim(np.clip(panel.get_ylim(), -0.02, 1.02))
        panel.set_ylabel(measure.header)
        add_grid(panel)
    part.suptitle(f"{uniform.title}, under each sampler of negatives")
    return figure
