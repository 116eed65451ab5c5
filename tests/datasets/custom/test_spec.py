import subprocess
import sys

import pytest

from evengraph.datasets.custom.spec import CustomDataset
from evengraph.errors import InputError


def parse(**keys):
    return CustomDataset.parse({"edges": "e.csv", **keys}, "mine")


def test_yaml_scalars_become_text_and_survive_json():
    spec = parse(nodes="n.csv", sensitive="sex", label="y", positive=1, missing=[-1, False, None])
    assert (spec.sensitive, spec.positive) == (("sex",), "1")
    assert spec.missing == ("-1", "false", "no", "null")
    assert spec.paths == ["e.csv", "n.csv"]
    assert CustomDataset.model_validate_json(spec.model_dump_json()) == spec


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"label": "hired", "features": ["Hired"]}, "also a feature"),
        ({"items": "i.csv"}, "needs `bipartite: true`"),
        ({"bipartite": True, "directed": True}, "undirected"),
        ({"source": "a"}, "both `source` and `target`"),
        ({"positive": "x"}, "without `label`"),
        ({"continuous": "age"}, "list it in `sensitive`"),
        ({"sensitive": ["sex", "Sex"]}, "twice"),
        ({"sensitive": "age", "continuous": "age", "label": "age"}, "needs classes"),
    ],
)
def test_keys_that_disagree_are_refused(keys, message):
    with pytest.raises(InputError, match=message):
        parse(**keys)


def test_planning_does_not_pay_for_pandas():
    code = "import sys, evengraph.datasets.custom.spec; assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
