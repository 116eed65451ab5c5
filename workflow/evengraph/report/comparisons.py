"""Write what compares the methods: findings, pairs, sweeps, the ranking, and the measures."""

from collections.abc import Mapping

from evengraph.report import fronts
from evengraph.report.correlations import correlation_exhibits
from evengraph.report.drawing import save_figure
from evengraph.report.findings import findings_markdown
from evengraph.report.front_plot import front_figure
from evengraph.report.paired import paired_figure, paired_frame, paired_tables
from evengraph.report.results import Results
from evengraph.report.samplers import sampler_exhibits
from evengraph.report.standings import standings
from evengraph.report.tables import write_table
from evengraph.storage import write_text
from evengraph.study.outputs import Outputs


def write_comparisons(study: Mapping[str, Results], outputs: Outputs) -> None:
    """The files are those of `Outputs.comparisons`."""
    write_text(findings_markdown(study.values()), outputs.findings)
    if len(study) > 1:
        write_table(*standings(study.values()), outputs.table("ranking"))
    for name, results in study.items():
        if results.roles.bases:
            paths = outputs.table(f"paired-{name}")
            write_table(paired_frame(results), paired_tables(results), paths)
            save_figure(paired_figure(results), outputs.figure(f"paired-{name}"))
        if results.roles.trials:
            write_table(*fronts.choices(results), outputs.table(f"chosen-{name}"))
            write_table(*fronts.trials(results), outputs.table(f"trials-{name}"))
            save_figure(front_figure(results), outputs.figure(f"fronts-{name}"))
        if results.roles.compare_measures:
            makers = {"correlations": correlation_exhibits, "samplers": sampler_exhibits}
            for stem, make in makers.items():
                frame, tables, figure = make(results)
                write_table(frame, tables, outputs.table(f"{stem}-{name}"))
                save_figure(figure, outputs.figure(f"{stem}-{name}"))
