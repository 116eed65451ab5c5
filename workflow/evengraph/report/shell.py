"""Put a template, the styles, the scripts and the plotting library into one file."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from evengraph.locations import ASSETS
from evengraph.report.packing import packed
from evengraph.storage import write_text


def write_html(path: str | Path, template: str, **context: Any) -> None:
    environment = Environment(
        loader=FileSystemLoader(ASSETS), autoescape=True, undefined=StrictUndefined
    )
    environment.filters["packed"] = packed
    plotly = files("plotly") / "package_data" / "plotly.min.js"
    html = environment.get_template(template).render(
        styles=_joined("styles/*.css"),
        scripts=_joined("scripts/*.js"),
        plotly=Markup(plotly.read_text(encoding="utf-8")),
        **context,
    )
    write_text(html, str(path))


def _joined(pattern: str) -> Markup:
    paths = sorted(ASSETS.glob(pattern))
    return Markup("\n".join(path.read_text(encoding="utf-8") for path in paths))
