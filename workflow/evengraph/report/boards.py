"""The page's leaderboards. Their cells and captions are those of the printed tables."""

from typing import Any

from evengraph.report.estimates import estimate_text
from evengraph.report.findings import findings
from evengraph.report.headlines import Headline
from evengraph.report.method_key import method_styles, page_mark
from evengraph.report.results import Contest, Results
from evengraph.report.shuffled import chance_band
from evengraph.report.summary import results_table, tabulated
from evengraph.report.tables import MISSING


def boards(results: Results, task: str) -> list[dict[str, Any]]:
    """One for each measured attribute."""
    styles = method_styles(results.methods, results.roles.controls)
    return [
        _board(contest) | {"marks": [page_mark(styles[method]) for method in contest.methods]}
        for contest in results.contests[task]
    ]


def _board(contest: Contest) -> dict[str, Any]:
    listed, printed = tabulated(contest), results_table(contest)
    return {
        "attribute": contest.attribute,
        "findings": findings(contest),
        "caption": printed.caption,
        "footnotes": printed.footnotes,
        "methods": contest.methods,
        "marked": [contest.marked(method) for method in contest.methods],
        "flags": [contest.flags.get(method) for method in contest.methods],
        "utility": contest.utility.metric if contest.utility else None,
        "tabulated": [headline.metric for headline in listed],
        "plotted": [headline.metric for headline in contest.fairness],
        "measures": {h.metric: _measure(h, contest) for h in listed + contest.fairness},
    }


def _measure(headline: Headline, contest: Contest) -> dict[str, Any]:
    rows = contest.summary[contest.summary["metric"] == headline.metric]
    texts = {row.method: estimate_text(row) for row in rows.itertuples()}
    by_method = rows.set_index("method").reindex(contest.methods)
    return {
        "header": headline.header,
        "title": headline.title,
        "ideal": headline.ideal,
        "texts": [texts.get(method, MISSING) for method in contest.methods],
        "means": by_method["mean"].to_numpy(dtype=float),
        "halfWidths": by_method["half_width"].to_numpy(dtype=float),
        "seeds": by_method["seeds"].fillna(0).to_numpy(dtype=float),
        "chance": chance_band(contest, headline),
    }
