from pathlib import Path

import pytest

from evengraph.datasets.custom.load import load_custom
from evengraph.datasets.custom.spec import CustomDataset


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Load a dataset in a scratch folder. A table is given as a file's name or as its lines."""
    monkeypatch.chdir(tmp_path)

    def load(edges="source,target\na,b\nb,c\nc,d\n", **keys):
        keys["edges"] = edges
        for key in ("edges", "nodes", "items"):
            if "\n" in keys.get(key, ""):
                Path(f"{key}.csv").write_bytes(keys[key].encode())
                keys[key] = f"{key}.csv"
        return load_custom(CustomDataset.parse(keys, "mine"))

    return load
