"""The page's leaderboards. Their cells and captions are those of the printed tables."""

from typing import Any

import pandas as pd

from evengraph.report import headlines
from evengraph.report.estimates import attributes_of, of_attribute
from evengraph.report.summary import estimate_text, results_table
from evengraph.report.tables import MISSING


def boards(
    summary: pd.DataFrame, dataset: str, task: str, protect: list[str]
) -> list[dict[str, Any]]:
    """One for each measured attribute. `summary` holds the dataset's estimates."""
    return [
        _board(of_attribute(summary, task, attribute), dataset, task, attribute, protect)
        for attribute in attributes_of(summary, task, protect)
    ]


def _board(
    summary: pd.DataFrame, dataset: str, task: str, attribute: str | None, protect: list[str]
) -> dict[str, Any]:
    shown, methods = headlines.TASKS[task], list(summary["method"].unique())
    utility = headlines.available(shown.utility, summary)
    tabulated = utility + headlines.fairness(shown.tabulated, summary)
    plotted = headlines.fairness(shown.plotted, summary)
    printed = results_table(dataset, task, attribute, protect, summary)
    return {
        "attribute": attribute,
        "caption": printed.caption,
        "footnotes": printed.footnotes,
        "methods": methods,
        "utility": utility[0].metric if utility else None,
        "tabulated": [headline.metric for headline in tabulated],
        "plotted": [headline.metric for headline in plotted],
        "measures": {h.metric: _measure(h, summary, methods) for h in tabulated + plotted},
    }


def _measure(
    headline: headlines.Headline, summary: pd.DataFrame, methods: list[str]
) -> dict[str, Any]:
    rows = summary[summary["metric"] == headline.metric]
    texts = {row.method: estimate_text(row) for row in rows.itertuples()}
    by_method = rows.set_index("method").reindex(methods)
    return {
        "header": headline.header,
        "title": headline.title,
        "ideal": headline.ideal,
        "texts": [texts.get(method, MISSING) for method in methods],
        "means": by_method["mean"].to_numpy(dtype=float),
        "halfWidths": by_method["half_width"].to_numpy(dtype=float),
        "seeds": by_method["seeds"].fillna(0).to_numpy(dtype=float),
    }
