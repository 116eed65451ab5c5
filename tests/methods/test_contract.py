"""What every method must do. A new method gets these tests by being declared."""

import subprocess
import sys
from dataclasses import replace
from typing import Literal, get_args, get_origin

import numpy as np
import pytest
import torch
from scipy import sparse

from evengraph.classifier import Logistic
from evengraph.columns import Label
from evengraph.errors import FitError
from evengraph.locations import PROJECT
from evengraph.methods.apply import embed
from evengraph.methods.declaration import ALL_TASKS, Situation
from evengraph.methods.fitted import Fitted
from evengraph.methods.suitability import why_unsupported
from evengraph.methods.view import View
from evengraph.metrics.utility import auc
from evengraph.tasks.link.predict import LinkPredictions
from evengraph.traits import Traits
from samples import (
    METHODS,
    builtin,
    fit_chain,
    groups,
    predict_chain,
    quick_params,
    random_graph,
    small_graph,
    split_graph,
)

REPAIRS = [name for name, method in METHODS.items() if method.kind == "repair"]
POSTS = [name for name, method in METHODS.items() if method.kind.startswith("post")]
EMBEDDERS = [name for name in METHODS if name not in REPAIRS + POSTS]
CHAINS = [
    *EMBEDDERS,
    *(f"{name}+{base}" for name in REPAIRS for base in ("deepwalk", "pagerank")),
    *(f"{base}+{name}" for name in POSTS for base in ("svd", "pagerank")),
]
WITH_TORCH = [name for name in EMBEDDERS if "device" in METHODS[name].params.model_fields]
# These three ask nothing new of an embedder. tests/tasks has the methods that treat them apart.
TASKS = [task for task in ALL_TASKS if task not in ("regression", "influence", "shilling")]
AWKWARD = {
    "directed": {"directed": True},
    "weighted": {"weighted": True},
    "two-sided": {"bipartite": True},
    "users only": {"bipartite": "users"},
    "many groups": {"n_groups": 3},
    "continuous": {"continuous": True},
    "unknown values": {"unknown": 0.2},
    "several attributes": {},
}


def tasks_of(chain, graph, protect=("s",)):
    traits = Traits.of(graph)
    methods = [METHODS[name] for name in chain.split("+")]
    protected = {name: traits.attributes[name] for name in protect}
    return [
        task
        for task in TASKS
        if not any(
            why_unsupported(m, quick_params(m), Situation(task, traits, protected)) for m in methods
        )
    ]


def outputs(chain, graph, task, protect=("s",), **params):
    cell, _, predictions = predict_chain(chain, graph, task, protect=protect, **params)
    if task == "node":
        return cell.fitted.embedding, predictions.probabilities
    by_part = predictions.scores if isinstance(predictions, LinkPredictions) else predictions
    return cell.fitted.embedding, by_part["test"] if isinstance(by_part, dict) else by_part


def cases(graphs):
    for kind, graph in graphs.items():
        protect = ("s", "t") if "several" in kind else ("s",)
        for chain in CHAINS:
            for task in tasks_of(chain, graph, protect):
                yield pytest.param(chain, graph, task, protect, id=f"{chain}-{kind}-{task}")


def choices():
    """Every value of every parameter that offers a few."""
    for name in EMBEDDERS:
        for key, field in METHODS[name].params.model_fields.items():
            if key not in ("device", "items_only") and (
                field.annotation is bool or get_origin(field.annotation) is Literal
            ):
                values = get_args(field.annotation) or (True, False)
                yield from ((name, key, value) for value in values if value != field.default)


CASE = ("chain", "graph", "task", "protect")


@pytest.mark.parametrize(CASE, list(cases({k: random_graph(**o) for k, o in AWKWARD.items()})))
def test_runs_on_every_kind_of_graph_it_declares(chain, graph, task, protect):
    embedding, predictions = outputs(chain, graph, task, protect)
    assert embedding is None or len(embedding) == graph.n_nodes
    assert np.isfinite(predictions).all()
    assert chain == "constant" or np.ptp(predictions, axis=0).all()


@pytest.mark.parametrize(CASE, list(cases({"plain": random_graph()})))
def test_same_seed_gives_the_same_numbers(chain, graph, task, protect):
    np.testing.assert_equal(outputs(chain, graph, task), outputs(chain, graph, task))


@pytest.mark.parametrize("chain", [c for c in CHAINS if "link" in tasks_of(c, random_graph())])
def test_runs_on_a_tiny_graph_in_pieces(chain):
    graph = small_graph([(0, 1), (1, 2), (0, 2), (3, 4), (5, 6), (5, 7)], "aabababba")
    graph = replace(graph, features=random_graph().features[:9])
    fitted = fit_chain(chain, View(graph, "link"), ("s",))[1]
    assert fitted.embedding is None or np.isfinite(fitted.embedding).all()
    assert fitted.scorer is None or np.isfinite(fitted.scorer.score(graph.edges)).all()


@pytest.mark.parametrize(("name", "key", "value"), list(choices()))
def test_every_choice_runs_and_changes_the_result(name, key, value):
    graph = random_graph()
    task = tasks_of(name, graph)[0]
    if key == "balanced":
        graph, task = replace(graph, label=Label.from_classes("y", groups("aab" * 20), "a")), "node"
    assert not np.array_equal(
        outputs(name, graph, task)[0], outputs(name, graph, task, **{key: value})[0]
    )


@pytest.mark.parametrize("name", [n for n in EMBEDDERS if "link" in METHODS[n].supports.tasks])
def test_a_block_of_scores_equals_its_pairs(name):
    _, _, predictions = predict_chain(name, random_graph(), "link")
    sources, targets = np.array([7, 0, 59]), np.arange(10, 30)
    pairs = np.column_stack([np.repeat(sources, 20), np.tile(targets, 3)])
    block = predictions.scorer.score_block(sources, slice(10, 30))
    np.testing.assert_allclose(block.ravel(), predictions.scorer.score(pairs), atol=1e-7)


@pytest.mark.parametrize("name", EMBEDDERS)
def test_is_shown_nothing_that_is_held_out_and_only_the_attributes_it_protects(name):
    graph, method, seen = random_graph(), METHODS[name], []
    spy = replace(method, fit=lambda given, *_: seen.append(given) or Fitted(np.eye(60)))
    for task in ("link", "node"):
        embed(spy, quick_params(method), split_graph(graph, task)[0], ("s",), 0)
    for_links, for_nodes = (view.graph for view in seen)
    assert (for_links.label, for_links.triples) == (None, None)
    assert for_links.n_edges == round(0.7 * graph.n_edges)
    assert for_nodes.label.known.sum() == graph.n_nodes // 2
    assert list(for_nodes.attributes) == ["s"] * bool(method.protection(quick_params(method)))


@pytest.mark.parametrize("kind", [kind for kind in AWKWARD if "several" not in kind])
@pytest.mark.parametrize("name", [name for name in EMBEDDERS if METHODS[name].strength])
def test_its_strength_matters_on_every_kind_of_graph_it_declares(name, kind):
    graph = random_graph(**AWKWARD[kind])
    # In cliques, neighbours are also similar.
    cliques = np.array([(u, v) for u in range(58) for v in range(u + 1, u // 6 * 6 + 6) if v < 59])
    if not graph.bipartite:
        added = sparse.csr_array((np.ones(len(cliques)), tuple(cliques.T)), shape=(60, 60))
        graph = graph.with_adjacency(graph.adjacency.maximum(added + added.T))
    for task in tasks_of(name, graph):
        off, on = (outputs(name, graph, task, **p)[0] for p in ({METHODS[name].strength: 0}, {}))
        assert not np.array_equal(off, on), task


@pytest.mark.parametrize("chain", [c for c in CHAINS if "link" in tasks_of(c, random_graph())])
def test_finds_nothing_in_an_erdos_renyi_graph(chain):
    graph = builtin("erdos-renyi", nodes=600, degree=20)
    truth = split_graph(graph, "link")[1].evaluated["test"].truth
    # With 600 edges and non-edges, the standard error is 0.017.
    assert auc(truth, outputs(chain, graph, "link", ("A",))[1]) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(
    "name",
    [n for n in EMBEDDERS if METHODS[n].kind != "control" and n not in ("maxent", "pagerank")],
)
def test_rows_belong_to_their_nodes(name):
    """The blocks are interleaved in the graph's order, so rows in any other order lose them."""
    graph, method = random_graph(200), METHODS[name]
    blocks = graph.attributes["s"]
    label = Label.from_classes("y", blocks, "1")
    graph = replace(graph, attributes={"s": graph.attributes["t"]}, label=label)
    budget = {"epochs": 200, "steps": 1000, "samples": 200_000, "walks_per_node": 10}
    defaults = method.params().model_dump()
    params = {
        key: min(most, defaults[key] or most) for key, most in budget.items() if key in defaults
    }
    vectors = fit_chain(name, View(graph, method.supports.tasks[0]), ("s",), **params)[1].vectors()
    chances = Logistic().fit(vectors[:100], blocks.codes[:100]).predict_proba(vectors[100:])
    assert auc(blocks.codes[100:] == 1, chances[:, 1]) > 0.8


@pytest.mark.parametrize("embedder", EMBEDDERS)
@pytest.mark.parametrize("name", REPAIRS)
def test_any_repair_chains_with_any_embedder(name, embedder):
    graph = random_graph(n_groups=4)
    graph = replace(graph, attributes={"s": graph.attributes["t"]})
    task = tasks_of(embedder, graph)[0]
    plain, repaired = (outputs(chain, graph, task) for chain in (embedder, f"{name}+{embedder}"))
    unchanged = all(np.array_equal(a, b) for a, b in zip(plain, repaired, strict=True))
    assert unchanged == (embedder in ("constant", "random", "features"))


@pytest.mark.parametrize("name", WITH_TORCH)
def test_a_loss_that_is_not_finite_fails_the_cell(name, monkeypatch):
    for function in (
        (torch.nn.functional, "softplus"),
        (torch, "cat"),
        (torch.nn.functional, "embedding_bag"),
    ):
        real = getattr(*function)
        monkeypatch.setattr(*function, lambda *a, real=real, **k: real(*a, **k) * torch.nan)
    monkeypatch.setattr(torch.Tensor, "logsumexp", lambda self, dim: self.sum(dim) * torch.nan)
    with pytest.raises(FitError, match="not finite"):
        outputs(name, random_graph(), tasks_of(name, random_graph())[0])


def test_asking_for_an_absent_gpu_is_an_error(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(FitError, match="no GPU"):
        outputs("gcn", random_graph(), "link", device="cuda")


def test_torch_methods_need_no_snakemake_gensim_or_pot():
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["snakemake", "gensim", "ot"]))
from samples import METHODS, predict_chain, random_graph
for name in {WITH_TORCH}:
    cell, *_ = predict_chain(name, random_graph(), METHODS[name].supports.tasks[0])
    print(len(cell.vectors()), file=sys.stderr)
"""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=PROJECT / "tests", capture_output=True, text=True
    )
    assert done.stderr.split() == ["60"] * len(WITH_TORCH)


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_declaration_is_complete(method):
    fields = method.params.model_fields
    assert all(field.description for field in fields.values())
    assert method.strength is None or method.strength in fields
    assert method.kind == "control" or method.citation
    assert (
        method.kind not in ("fair", "plain")
        or "dim" in fields
        or method.id in ("maxent", "pagerank")
    )
    assert any(
        method.id in chain.split("+") and tasks_of(chain, random_graph()) for chain in CHAINS
    )


def test_planning_imports_no_heavy_library():
    code = "import sys, evengraph.study.reports, evengraph.study.plan as p\n"
    code += "p.study_methods([]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "gensim", "ot", "numba", "sklearn", "pandas"} & set(loaded)


@pytest.mark.parametrize("embedding", [None, np.zeros((59, 2)), np.full((60, 2), np.nan)])
def test_a_bad_embedding_fails_the_cell(embedding):
    broken = replace(METHODS["random"], fit=lambda *_: Fitted(embedding))
    with pytest.raises(FitError):
        embed(broken, broken.params(), View(random_graph(), "link"), (), 0)
