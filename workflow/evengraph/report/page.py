"""The one page to open. Its pictures are inside it, so it can be moved or sent on its own."""

import base64
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from evengraph.report.frames import read_frame
from evengraph.report.tables import write_text
from evengraph.study.outputs import Outputs


def write_page(
    outputs: Outputs,
    name: str | None,
    datasets: Sequence[str],
    exhibits: Sequence[str],
    partial: bool = False,
) -> None:
    """Show each dataset's results, then those other tables and figures that are in `exhibits`."""
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")

    def table(table_name: str) -> Markup:
        path = next(path for path in outputs.table(table_name) if path.endswith(".md"))
        return Markup(markdown.render(Path(path).read_text(encoding="utf-8")))

    def picture(figure_name: str) -> str:
        path = next(path for path in outputs.figure(figure_name) if path.endswith(".png"))
        return "data:image/png;base64," + base64.b64encode(Path(path).read_bytes()).decode()

    runs = read_frame(outputs, "runs")
    not_run = runs[runs["status"] != "ok"].groupby(["status", "dataset", "task", "reason"])
    environment = Environment(
        loader=PackageLoader("evengraph.report", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
    )
    html = environment.get_template("page.html").render(
        name=name,
        partial=partial,
        counts=runs["status"].value_counts().to_dict(),
        datasets=datasets,
        exhibits={Path(path).stem for path in exhibits},
        not_run=[
            (*key, cells["method"].unique(), cells["seed"].unique()) for key, cells in not_run
        ],
        table=table,
        picture=picture,
    )
    write_text(html, outputs.page)
