"""config/generator.yaml and config/attributes.yaml in one real run, on small graphs."""

import pandas as pd
import pytest
import yaml

from evengraph.locations import PROJECT

SMALL = {"base": "generator", "params": {"nodes": 150}}


@pytest.fixture(scope="module")
def results(snakemake, tmp_path_factory):
    dials, real = (
        yaml.safe_load((PROJECT / "config" / f"{name}.yaml").read_text())
        for name in ("generator", "attributes")
    )
    config = dials | real | {key: dials[key] | real[key] for key in ("per_dataset", "vary")}
    config["dataset_variants"] = dict.fromkeys(dials["datasets"] + real["datasets"], SMALL)
    config["dataset_variants"]["combined"] = {"base": "g6"}
    config |= {"datasets": ["links", "imputed", "combined"], "seeds": [0], "name": None}
    config["protect"] = {"combined": ["A", "B"]}
    config["per_dataset"]["combined"]["intersections"] = [["A", "B"]]
    config["variants"]["node2vec-32"] = {"base": "svd", "params": {"dim": 4}}
    for design in (config, *config["per_dataset"].values()):
        if "methods" in design:
            design["methods"] = design["methods"][-1:]
    config["vary"] = {
        name: {setting: [values[0], values[-1]] for setting, values in config["vary"][name].items()}
        for name in ("links", "imputed")
    }
    folder = tmp_path_factory.mktemp("attributes")
    done = snakemake(folder, config, cores=1)
    assert done.returncode == 0, done.stdout
    return folder / "results"


def values_of(results, metric):
    metrics = pd.read_parquet(results / "metrics.parquet")
    return metrics[metrics["metric"] == metric].set_index("dataset")["value"]


def test_each_value_has_its_own_graph_and_its_column(results):
    table = pd.read_csv(results / "tables" / "vary-links.csv")
    mixing = table[table["metric"] == "assortativity"]
    assert list(mixing["value"]) == [-0.8, 0.8]
    assert list(mixing["mean"]) == pytest.approx([-0.8, 0.8], abs=0.06)
    assert "| Method | -0.8 | 0.8 |" in (results / "tables" / "vary-links.md").read_text()


def test_methods_lack_the_hidden_values_and_the_measures_do_not(results):
    assert values_of(results, "hidden_nodes").to_dict() == {"imputed_hidden_share_0.9": 135}
    assert not values_of(results, "unknown_nodes").any()
    leaks = values_of(results, "representation_bias")
    assert leaks["imputed_hidden_share_0.9"] > leaks["imputed_hidden_share_0"]
    assert 0.5 < values_of(results, "imputation_accuracy").item() < 1


def test_the_page_shows_the_curves_the_imputation_and_the_small_groups(results):
    page = (results / "report" / "index.html").read_text()
    for text in ("Varying links", "Imputation of the hidden values on imputed", "1 &amp; 0"):
        assert text in page
    sizes = pd.read_csv(results / "tables" / "attributes-combined.csv")["nodes"]
    assert (len(sizes), sizes.sum(), sizes.is_monotonic_decreasing) == (4, 150, True)
