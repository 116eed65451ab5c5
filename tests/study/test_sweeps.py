import pytest

from evengraph.errors import InputError
from evengraph.study.chains import EMBEDDERS
from evengraph.study.plan import Plan
from samples import METHODS

STUDY = {"datasets": ["karate"], "tasks": ["link"], "seeds": [0], "download": False}


def planned(methods, sweep, **more):
    return Plan(STUDY | {"methods": methods, "sweep": sweep} | more)


def names(plan):
    return [cell.chain.name for cell in plan.cells]


def test_base_models_are_added_only_when_asked_for():
    assert names(planned(["debayes"], None)) == ["debayes"]
    assert names(planned(["debayes"], None, base_models=True)) == ["cne", "debayes"]


def test_a_base_is_not_added_where_its_method_cannot_run():
    keys = {"datasets": ["g1"], "tasks": ["link", "node"], "base_models": True}
    cells = planned(["nifty", "random"], None, **keys).cells
    assert [cell.task for cell in cells if cell.chain.name == "nifty-base"] == ["node"]


def test_every_method_gets_the_same_number_of_trials_and_controls_run_once():
    plan = planned(["fairot+svd", "cfc", "debayes", "random"], {"trials": 3})
    assert names(plan) == [
        *(f"svd[dim={dim}]" for dim in (32, 64, 128)),
        *(f"fairot+svd[amount={amount}]" for amount in (0.2, 0.6, 1)),
        *(f"cfc-base[dim={dim}]" for dim in (15, 30, 60)),
        *(f"cfc[gamma={gamma}]" for gamma in (0.1, 10, 1000)),
        *(f"{name}[dim={dim}]" for name in ("cne", "debayes") for dim in (4, 8, 16)),
        "random",
    ]
    assert plan.lineups["karate"].n_cells == len(plan.cells)
    assert plan.cells[4].record()["params"]["fairot"]["amount"] == 0.6
    assert plan.cells[6].record()["params"]["cfc"]["gamma"] == 0


def test_every_embedders_default_search_has_valid_settings():
    embedders = [m.id for m in METHODS.values() if m.kind in EMBEDDERS and m.id != "external"]
    assert "hope[dim=90]" in names(planned(embedders, True))


def test_a_trial_is_the_cached_cell_of_the_same_setting_and_only_one_is_pictured():
    swept = planned(["fairot+svd"], True)
    plain = planned(["svd", "fairot+svd"], None)
    assert set(plain.measure_paths) < set(swept.measure_paths)
    assert list(swept.scenes[0].embeddings) == ["svd[dim=64]", "fairot+svd[amount=0.6]"]


def test_a_grid_sets_the_budget_of_the_others():
    search = {"fairot+svd": {"amount": [0.5, 1, 1.0], "dim": [2, 4, 8]}}
    found = names(planned(["fairot+svd"], {"search": search}))
    assert len(set(found)) == 12
    assert found[6:8] == ["fairot+svd[amount=0.5, dim=2]", "fairot+svd[amount=0.5, dim=4]"]


def test_a_random_search_is_seeded_stays_in_range_and_keeps_its_first_trials():
    search = {"*": {"lr": {"low": 1e-4, "high": 0.1, "log": True}, "dim": [4, 8]}}

    def drawn(**keys):
        cells = planned(["gae", "vgae"], {"search": search} | keys).cells
        return [(c.chain.embedder.params.lr, c.chain.embedder.params.dim) for c in cells]

    many = drawn(trials=60)
    assert many[:60] == many[60:]
    assert len(set(many)) == 60
    assert all(1e-4 <= lr <= 0.1 and dim in (4, 8) for lr, dim in many)
    assert 10 < sum(lr < 1e-3 for lr, _ in many[:60]) < 30
    assert drawn(trials=4)[:4] == many[:4] != drawn(trials=4, seed=1)[:4]


def test_a_grid_beyond_the_budget_is_sampled():
    grid = {"svd": {"dim": list(range(1, 9))}}
    assert len(set(names(planned(["svd"], {"search": grid, "trials": 7})))) == 7


def test_steps_that_share_a_parameters_name_are_told_apart():
    plan = planned(["crosswalk+inform-result"], {"trials": 2})
    assert "[crosswalk.alpha=" in names(plan)[-1]
    assert ", inform-result.alpha=" in names(plan)[-1]


HUGE = {key: list(range(1, 101)) for key in ("dim", "window", "negatives", "epochs", "p", "q")}


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ({"search": {"node2vec": HUGE}}, "1,000,000,000,000 cells"),
        ({"trials": 10**9}, "1,000,000,000 cells"),
        ({"trials": 1}, "greater than or equal to 2"),
        ({"search": {"nod2vec": {"p": [1]}}}, "Did you mean 'node2vec'"),
        ({"search": {"node2vec": {"dims": [1]}}}, "Did you mean 'dim'"),
        ({"search": {"*": {"dims": [1]}}}, "Did you mean 'dim'"),
        ({"search": {"*": {"dim": []}}}, "Give a list of values"),
        ({"search": {"*": {"dim": [0, 4]}}}, "sweep of node2vec, dim: .* got 0"),
        ({"search": {"*": {"p": {"low": 2, "high": 1}}}}, "low must be less"),
        ({"search": {"*": {"p": {"low": 0, "high": 1, "log": True}}}}, "above 0"),
        ({"fairness": "representation_bias"}, "Unknown validation measure"),
    ],
)
def test_a_bad_sweep_is_refused_before_anything_runs(sweep, message):
    with pytest.raises(InputError, match=message):
        planned(["node2vec"], sweep)
