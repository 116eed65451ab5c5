"""config/tradeoffs.yaml and config/measures.yaml, each on a small graph, in one real run."""

import pandas as pd
import pytest
import yaml

from browsing import Reader, chromium
from evengraph.locations import PROJECT

pytestmark = pytest.mark.xdist_group("comparisons")


def shrunk(name, methods):
    config = yaml.safe_load((PROJECT / "config" / f"{name}.yaml").read_text())
    own = {key: value for key, value in config.items() if key not in ("name", "datasets")}
    return own | {"methods": config["methods"][:methods], "seeds": [0]}


@pytest.fixture(scope="module")
def results(tmp_path_factory, snakemake):
    folder = tmp_path_factory.mktemp("comparisons")
    designs = {"swept": shrunk("tradeoffs", 2), "related": shrunk("measures", 4)}
    designs["swept"]["sweep"] |= {"trials": 2, "loss": 1}
    designs["related"]["permutations"] = 1
    graphs = {name: {"base": "karate"} for name in designs}
    config = {"datasets": list(designs), "dataset_variants": graphs, "per_dataset": designs}
    done = snakemake(folder, config, cores=1)
    assert done.returncode == 0, done.stdout
    return folder / "results"


def test_the_chosen_trial_is_the_fairest_on_validation(results):
    metrics = pd.read_parquet(results / "metrics.parquet").set_index(["metric", "method"])["value"]
    chosen = pd.read_csv(results / "tables/chosen-swept.csv").set_index("method")
    trials = [f"fairot+node2vec[amount={amount}]" for amount in (0.2, 1)]
    gaps, aucs = metrics["statistical_parity_validation"], metrics["auc_validation"]
    fairest = min(trials, key=lambda trial: (gaps[trial], -aucs[trial]))
    row = chosen.loc["fairot+node2vec"]
    assert (row["chosen"], row["utility"]) == (fairest, pytest.approx(metrics["auc"][fairest]))
    assert list(chosen["trials"]) == [2, 2]


def test_measures_and_samplers_are_compared(results):
    correlations = pd.read_csv(results / "tables/correlations-related.csv")
    assert correlations.query("metric == 'auc' and other == 'ap'")["mean"].item() > 0.5
    samplers = pd.read_csv(results / "tables/samplers-related.csv")
    assert set(samplers["sampler"]) == {"uniform", "degree", "hard", "matched"}


def test_the_page_opens_with_findings_and_never_ranks_a_flagged_method_first(results, program):
    path = results / "report/index.html"
    with chromium(program("chromium")) as browser, Reader(browser, path) as reader:
        assert reader.text("#verdicts").startswith("Most accurate: ")
        assert all(part in reader.text() for part in ("The sweep", "Ranking across datasets"))
        reader.click("#leaderboard th >> text=SP ↓")
        assert reader.rows("leaderboard")[-1][0] == "constant ‡"
        reader.click("#leaderboard >> text=fairot+node2vec")
        assert reader.page.input_value("select#embedding") == "fairot+node2vec[amount=1]"
        reader.show("study")
        reader.choose(dataset="related")
        assert all(part in reader.text() for part in ("How the measures relate", "SP, shuffled"))
