"""One dataset's results, as tables and as a plot."""

from evengraph.report import headlines
from evengraph.report.drawing import save_figure
from evengraph.report.estimates import estimate_text, interval_caption
from evengraph.report.results import Contest, Results
from evengraph.report.seed_values import label
from evengraph.report.shuffled import shuffled_measures, within_chance
from evengraph.report.tables import MISSING, Table, write_table
from evengraph.report.tradeoff import tradeoff_figure
from evengraph.study.outputs import Outputs


def write_summary(results: Results, outputs: Outputs) -> None:
    tables = [
        table
        for contest in results.all_contests
        for table in (results_table(contest), shuffled_table(contest))
        if table
    ]
    flags = {(c.task, m): why for c in results.main_contests for m, why in c.flags.items()}
    summary = results.summary
    flagged = [flags.get(key) for key in zip(summary["task"], summary["method"], strict=True)]
    write_table(summary.assign(flag=flagged), tables, outputs.table(f"results-{results.dataset}"))
    save_figure(tradeoff_figure(results), outputs.figure(f"tradeoff-{results.dataset}"))


def tabulated(contest: Contest) -> list[headlines.Headline]:
    plugged_in = [
        headlines.Headline(name, name, title, "↑" if better == "higher" else "↓")
        for name, (title, better) in contest.roles.plugin_measures.items()
    ]
    fairness = headlines.fairness(contest.shown.tabulated, contest.summary)
    return contest.utilities + fairness + headlines.available(plugged_in, contest.summary)


def results_table(contest: Contest) -> Table:
    columns = tabulated(contest)
    summary = contest.summary[contest.summary["metric"].isin([c.metric for c in columns])]
    cells = {(row.method, row.metric): estimate_text(row) for row in summary.itertuples()}
    rows = [
        [contest.marked(method), *(cells.get((method, c.metric), MISSING) for c in columns)]
        for method in contest.methods
    ]
    named = "; ".join(f"{c.short}: {c.title}" for c in columns if c.short != c.title)
    notes = [f"{named}."] * bool(named) + [contest.shown.remark] * bool(contest.shown.remark)
    if any(cell.endswith(")") for row in rows for cell in row):
        notes.append("(n): only n seeds gave a value; the others failed or were undefined.")
    notes += contest.flag_notes(contest.methods)
    if selection := contest.selection:
        notes.append(selection.rule_text)
        notes += [f"{m}: {why}." for m in selection.swept if (why := selection.misses(m))]
    caption = f"{contest.title}. {interval_caption(len(contest.values.seeds))}"
    return Table(caption, ["Method", *(c.header for c in columns)], rows, footnotes=notes)


def shuffled_table(contest: Contest) -> Table | None:
    """None if the study ran no permutations."""
    if not (measures := shuffled_measures(contest, tabulated(contest))):
        return None

    def cells(method: str, measure: headlines.Headline) -> list[str]:
        own = contest.values.estimate(method, measure.metric)
        chance = contest.values.estimate(method, f"{measure.metric}_shuffled")
        return [f"{own}{' °' * within_chance(contest, method, measure)}", str(chance)]

    note = "°: not clearly further from its ideal than with shuffled groups."
    return Table(
        f"{contest.title}: each measure beside its value when the groups are shuffled.",
        ["Method", *(text for m in measures for text in (m.header, f"{label(m)}, shuffled"))],
        [
            [contest.marked(method), *(cell for m in measures for cell in cells(method, m))]
            for method in contest.methods
        ],
        footnotes=[note] * (len(contest.values.seeds) > 1),
    )
