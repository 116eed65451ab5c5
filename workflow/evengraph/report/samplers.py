"""How the conclusions on link prediction move with the sampler of the test negatives."""

from dataclasses import asdict, replace

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from evengraph.report.correlations import rank_correlation
from evengraph.report.estimates import estimate_text, interval_caption
from evengraph.report.headlines import Headline
from evengraph.report.method_key import add_grid, figure_with_key, method_styles, nothing_to_draw
from evengraph.report.paired import verdict
from evengraph.report.results import Contest, Results
from evengraph.report.seed_values import label
from evengraph.report.tables import MISSING, Table
from evengraph.tasks.link.declaration import SAMPLERS

COLUMNS = ["sampler", "method", "metric", "mean", "half_width", "seeds", "planned", "verdict"]
Forms = dict[Headline, dict[str, Headline]]
"""The utility and the main gap, each under every sampler that ran."""


def sampler_exhibits(results: Results) -> tuple[pd.DataFrame, list[Table], Figure]:
    contest = next((c for c in results.main_contests if c.task == "link"), None)
    if contest is None or not (forms := _forms(contest)):
        message = "Link prediction ran under no other sampler."
        return pd.DataFrame(columns=COLUMNS), [], nothing_to_draw(message)
    rows = [
        {"sampler": sampler, "method": method, "metric": measure.metric}
        | asdict(contest.values.estimate(method, form.metric))
        | {"verdict": verdict(contest, method, form) if method in contest.bases else None}
        for measure, own in forms.items()
        for sampler, form in own.items()
        for method in contest.methods
    ]
    tables = [_conclusions(contest, forms), _values(contest, forms)]
    return pd.DataFrame(rows, columns=COLUMNS), tables, _figure(results, contest, forms)


def _forms(contest: Contest) -> Forms:
    forms = {}
    for measure in contest.measures[:2]:
        others = {name: replace(measure, metric=f"{measure.metric}_{name}") for name in SAMPLERS}
        if ran := {name: form for name, form in others.items() if form.metric in contest.values}:
            forms[measure] = {"uniform": measure} | ran
    return forms


def _conclusions(contest: Contest, forms: Forms) -> Table:
    values, rows = contest.values, []
    sound = [method for method in contest.methods if method not in contest.flags]
    for measure, own in forms.items():
        before = {method: verdict(contest, method, measure) for method in contest.bases}
        for sampler, form in own.items():
            costs = values.cost(form).loc[sound]
            means = costs.mean(axis=1).dropna()
            now = {method: verdict(contest, method, form) for method in contest.bases}
            changed = [f"{m}: {before[m]} → {v}" for m, v in now.items() if v and v != before[m]]
            agreement = rank_correlation(costs, values.cost(measure).loc[sound])
            best = str(means.idxmin()) if len(means) else MISSING
            moved = "; ".join(changed) or MISSING
            rows.append([measure.header, sampler, best, moved, estimate_text(agreement, ".2f")])
    return Table(
        f"{contest.title}: what changes with the sampler of the test negatives.",
        ["Measure", "Sampler", "Best", "Changed against the base", "Rank correlation with uniform"],
        rows,
        text_columns=4,
        footnotes=["Methods that predict nothing under uniform negatives are left out."],
    )


def _values(contest: Contest, forms: Forms) -> Table:
    columns = {f"{label(h)}, {name}": form for h in forms for name, form in forms[h].items()}
    return Table(
        f"{contest.title}, under each sampler. {interval_caption(len(contest.values.seeds))}",
        ["Method", *columns],
        [
            [
                contest.marked(m),
                *(str(contest.values.estimate(m, f.metric)) for f in columns.values()),
            ]
            for m in contest.methods
        ],
        footnotes=contest.flag_notes(contest.methods),
    )


def _figure(results: Results, contest: Contest, forms: Forms) -> Figure:
    styles = method_styles(results.methods, contest.roles.controls)
    drawn = contest.summary[contest.summary["metric"].isin([h.metric for h in forms])]
    figure, (part,) = figure_with_key(1, drawn, styles, contest.flags)
    panels = part.subplots(1, len(forms), squeeze=False)[0]
    # Side by side, so that the intervals don't hide each other.
    shifts = np.linspace(-0.2, 0.2, len(contest.methods))
    for panel, (measure, own) in zip(panels, forms.items(), strict=True):
        for shift, method in zip(shifts, contest.methods, strict=True):
            found = [contest.values.estimate(method, form.metric) for form in own.values()]
            means, spreads = [e.mean for e in found], [e.half_width for e in found]
            style = styles[method] | {"linewidth": 0.5, "markersize": 3.5}
            panel.errorbar(np.arange(len(own)) + shift, means, spreads, **style)
        panel.set_xticks(range(len(own)), own)
        panel.set_ylim(np.clip(panel.get_ylim(), -0.02, 1.02))
        panel.set_ylabel(measure.header)
        add_grid(panel)
    part.suptitle(f"{contest.title}, under each sampler of negatives")
    return figure
