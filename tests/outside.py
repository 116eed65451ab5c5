"""A user's folder with the manual's plug-ins, and a program that works on exported views."""

import json
import re
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

from evengraph.digests import digest_on_disk
from evengraph.locations import PROJECT

MANUAL = (PROJECT / "docs" / "extending.md").read_text(encoding="utf-8")
PLUGINS = dict(
    zip(
        ("projection.py", "school.py", "score_gap.py"),
        re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL),
        strict=False,
    )
)


def write_plugins(folder):
    for name, code in PLUGINS.items():
        (folder / name).write_text(code)
    club = nx.karate_club_graph()
    pupils = {
        f"{u:03}": {"gender": club.nodes[u]["club"], "friends": [f"{v:03}" for v in club[u]]}
        for u in club
    }
    (folder / "school.json").write_text(json.dumps(pupils))


def read_text_table(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def score_by_degree(folder):
    """The `degree` control's ranking of pairs, from the exported files alone."""
    edges, pairs = (read_text_table(Path(folder, f"{name}.csv")) for name in ("edges", "pairs"))
    degrees = pd.concat([edges["source"], edges["target"]]).value_counts()
    ends = [degrees.reindex(pairs[end], fill_value=0).to_numpy() for end in pairs]
    pairs.assign(score=np.prod(ends, axis=0))[::-1].to_csv(Path(folder, "scores.csv"), index=False)


def edit(file, replacements):
    text = Path(file).read_text()
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new, 1)
    Path(file).write_text(text)
    digest_on_disk()
