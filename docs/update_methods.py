"""Rewrite the blocks of methods.md that come from the methods' declarations."""

import json
import re
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from evengraph.methods.declaration import Method
from evengraph.methods.registry import all_methods

PAGE = Path(__file__).with_name("methods.md")
BLOCK = re.compile(r"<!-- declared: (\S+) -->\n.*?<!-- end -->", re.DOTALL)


def declared(method: Method[Any]) -> str:
    supports, protects = method.supports, method.protection(method.params())
    graphs = {
        "directed": supports.directed,
        "two-sided": supports.bipartite,
        "weighted": supports.weights,
    }
    facts = [
        f"{method.citation}." if method.citation else "",
        f"**Tasks:** {', '.join(supports.tasks)}.",
    ]
    facts.append(f"**Graphs:** {_listed('simple', graphs)}.")
    if supports.features != "unused":
        facts.append(f"**Features:** {supports.features}.")
    if protects:
        kinds = {
            "many groups": protects.many_groups,
            "continuous": protects.continuous,
            "several": protects.several,
        }
        facts.append(f"**Attributes:** {_listed('two groups', kinds)}.")
        facts.append(f"**Nodes of unknown value:** {protects.missing or 'It declines.'}")
    rows = []
    for name, field in method.params.model_fields.items():
        shown = f"**`{name}`**" if name == method.strength else f"`{name}`"
        default = "" if field.default is None else json.dumps(field.default).strip('"')
        choices = get_args(field.annotation) if get_origin(field.annotation) is Literal else ()
        listed = f" One of {', '.join(f'`{c}`' for c in choices)}." if len(choices) > 1 else ""
        rows.append(f"| {shown} | {default} | {field.description}{listed} |")
    table = ["", "| Parameter | Default | Meaning |", "|---|--:|---|", *rows] if rows else []
    return "\n".join([*filter(None, facts), *table, ""])


def _listed(always: str, supported: dict[str, bool]) -> str:
    return ", ".join([always, *(kind for kind in supported if supported[kind])])


def updated(page: str) -> str:
    methods = all_methods()
    return BLOCK.sub(
        lambda found: (
            f"<!-- declared: {found[1]} -->\n{declared(methods[found[1]].value)}\n<!-- end -->"
        ),
        page,
    )


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
