"""A study's page. Its tables and figures are inside it; the nodes' data is in a folder beside."""

import base64
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from evengraph.report.frames import read_frame
from evengraph.report.results import read_results
from evengraph.report.scenes import write_scenes
from evengraph.report.shell import write_html
from evengraph.study.outputs import Outputs


def write_page(
    outputs: Outputs,
    name: str | None,
    summaries: Mapping[str, Mapping[str, Any]],
    scenes: Sequence[Mapping[str, Any]],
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

    study, runs = read_results(outputs, summaries), read_frame(outputs, "runs")
    not_run = runs[runs["status"] != "ok"].groupby(["status", "dataset", "task", "reason"])
    written = list(write_scenes(scenes, study, Path(outputs.page_data)))
    write_html(
        outputs.page,
        "study.html",
        title=name or "study",
        contents={"scenes": written},
        sources={},
        partial=partial,
        counts=runs["status"].value_counts().to_dict(),
        datasets=list(summaries),
        exhibits={Path(path).stem for path in exhibits},
        not_run=[
            (*key, cells["method"].unique(), cells["seed"].unique()) for key, cells in not_run
        ],
        table=table,
        picture=picture,
    )
