import shlex
import shutil

import pandas as pd
import pytest
from typer.testing import CliRunner

import evengraph
from evengraph.cli import app
from evengraph.locations import RESOURCES


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Run `evengraph ...` in a scratch folder that holds the example's files."""
    shutil.copytree(RESOURCES / "example", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


@pytest.fixture
def figures():
    """Audit without shuffles, and return the rows by metric, or by metric and group."""

    def figures(graph, *embeddings, **options):
        audit = evengraph.audit_graph(
            graph, *embeddings, **{"permutations": 0, "resamples": 40} | options
        )
        assert not audit.metrics.duplicated(["embedding", "attribute", "metric"]).any()
        rows = {row.metric: row for row in audit.metrics.itertuples()}
        return audit, rows | {(row.metric, row.group): row for row in audit.groups.itertuples()}

    return figures


@pytest.fixture
def lettered():
    """A path whose nodes are 0, 1, 2…, in the groups that the letters name."""

    def lettered(letters, columns=None, **keys):
        n = len(letters)
        edges = pd.DataFrame({"source": range(n - 1), "target": range(1, n)})
        nodes = pd.DataFrame({"id": range(n), "s": list(letters)} | (columns or {}))
        return evengraph.load_graph(edges, nodes, **{"sensitive": "s", "missing": "?"} | keys)

    return lettered
