from evengraph import storage
from evengraph.report.scenes import write_scenes
from evengraph.study.plan import Plan
from evengraph.study.products import Product
from long_tables import results_of

STUDY = {"datasets": "karate", "methods": ["svd", "adamic-adar"], "seeds": [3, 1], "tasks": "link"}


def test_only_the_first_seed_is_diagnosed_and_no_measure_waits_for_it():
    plan = Plan(STUDY)
    assert [job.label for job in plan.pictures] == [
        "karate/link/seed-3/view",
        "karate/link/seed-3/svd",
    ]
    assert not {job for measure in plan.measures for job in measure.lineage} & {*plan.pictures}


def test_the_page_is_told_why_a_method_has_no_picture(tmp_path):
    empty = str(tmp_path / "plugin.0123.npz")
    storage.save(empty, Product(None, {}, 0))
    cached = [("declared", None), ("found out", empty), ("failed", str(tmp_path / "absent.npz"))]
    planned = {"dataset": "d", "task": "link", "seed": 0, "graph": None, "embeddings": cached}
    (scene,) = write_scenes([planned], {"d": results_of({"declared": {"auc": [0.5]}})}, tmp_path)
    reasons = [embedding["why"] for embedding in scene["embeddings"]]
    assert ["no embedding" in reason for reason in reasons] == [True, True, False]
    assert "job failed" in reasons[2]
