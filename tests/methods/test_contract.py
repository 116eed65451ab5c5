"""What every method must do. A new method gets these tests by being declared."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from evengraph.errors import FitError
from evengraph.methods.apply import embed
from evengraph.methods.declaration import Situation
from evengraph.methods.fitted import Fitted
from evengraph.methods.suitability import why_unsupported
from evengraph.methods.view import View
from evengraph.metrics.utility import auc
from evengraph.tasks.link import predict as link
from evengraph.tasks.node import predict as node
from evengraph.traits import Traits
from samples import METHODS, builtin, fit_chain, quick_params, random_graph, split_graph

REPAIRS = [name for name, method in METHODS.items() if method.kind == "repair"]
EMBEDDERS = [name for name in METHODS if name not in REPAIRS]
CHAINS = [*EMBEDDERS, *(f"{name}+deepwalk" for name in REPAIRS)]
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
        for task in ("link", "node")
        if not any(
            why_unsupported(m, quick_params(m), Situation(task, traits, protected)) for m in methods
        )
    ]


def outputs(chain, graph, task, seed=0, protect=("s",)):
    view, held_out = split_graph(graph, task)
    fitted = fit_chain(chain, view, protect, seed)[1]
    if task == "link":
        return fitted.embedding, link.predict(fitted, held_out).scores["test"]
    return fitted.embedding, node.predict(fitted, held_out).probabilities


def awkward_cases():
    for kind, options in AWKWARD.items():
        graph, protect = random_graph(**options), ("s", "t") if "several" in kind else ("s",)
        for chain in CHAINS:
            for task in tasks_of(chain, graph, protect):
                yield pytest.param(chain, graph, task, protect, id=f"{chain}-{kind}-{task}")


@pytest.mark.parametrize(("chain", "graph", "task", "protect"), list(awkward_cases()))
def test_runs_on_every_kind_of_graph_it_declares(chain, graph, task, protect):
    embedding, predictions = outputs(chain, graph, task, protect=protect)
    assert embedding is None or len(embedding) == graph.n_nodes
    assert np.isfinite(predictions).all()
    assert chain == "constant" or np.ptp(predictions, axis=0).all()


@pytest.mark.parametrize("chain", CHAINS)
def test_same_seed_gives_the_same_numbers(chain):
    graph = random_graph()
    assert tasks_of(chain, graph)
    for task in tasks_of(chain, graph):
        np.testing.assert_equal(outputs(chain, graph, task), outputs(chain, graph, task))


@pytest.mark.parametrize("chain", CHAINS)
def test_held_out_labels_change_nothing(chain):
    graph = random_graph()
    view, held_out = split_graph(graph, "node")
    for part in held_out.evaluated.values():
        assert not (view.graph.label.known & part.known).any()
    if "node" in tasks_of(chain, graph):
        fitted = fit_chain(chain, view, ("s",))[1]
        flipped = {k: replace(v, codes=v.codes ^ v.known) for k, v in held_out.evaluated.items()}
        np.testing.assert_equal(
            node.predict(fitted, held_out).probabilities,
            node.predict(fitted, replace(held_out, evaluated=flipped)).probabilities,
        )


@pytest.mark.parametrize("chain", [c for c in CHAINS if c.split("+")[-1] != "constant"])
def test_finds_nothing_in_an_erdos_renyi_graph(chain):
    graph = builtin("erdos-renyi", nodes=600, degree=20)
    protect = tuple(graph.attributes)[:1]
    truth = split_graph(graph, "link")[1].evaluated["test"].truth
    # With 600 edges and non-edges, the standard error is 0.017.
    assert auc(truth, outputs(chain, graph, "link", protect=protect)[1]) == pytest.approx(
        0.5, abs=0.06
    )


@pytest.mark.parametrize("name", [n for n in EMBEDDERS if METHODS[n].kind != "control"])
def test_rows_belong_to_their_nodes(name):
    """The blocks are interleaved in the graph's order, so rows in any other order lose them."""
    graph = random_graph(200)
    blocks = graph.attributes["s"].codes
    graph = replace(graph, attributes={"s": graph.attributes["t"]})
    vectors = fit_chain(name, View(graph, "link"), ("s",), walks_per_node=10)[1].vectors()
    direction = vectors[:100][blocks[:100] == 1].mean(0) - vectors[:100][blocks[:100] == 0].mean(0)
    assert auc(blocks[100:] == 1, vectors[100:] @ direction) > 0.85


@pytest.mark.parametrize("embedder", EMBEDDERS)
@pytest.mark.parametrize("name", REPAIRS)
def test_any_repair_chains_with_any_embedder(name, embedder):
    graph = random_graph()
    plain, repaired = (
        outputs(chain, graph, "link")[1] for chain in (embedder, f"{name}+{embedder}")
    )
    assert np.array_equal(plain, repaired) == (embedder in ("constant", "random", "features"))


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_declaration_is_complete(method):
    fields = method.params.model_fields
    assert all(field.description for field in fields.values())
    assert method.strength is None or method.strength in fields
    assert method.kind == "control" or method.citation
    assert method.kind in ("control", "repair") or "dim" in fields


def test_listing_methods_imports_no_heavy_library():
    code = "import sys, evengraph.study.plan as p; p.all_methods(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "gensim", "ot", "numba", "sklearn", "pandas"} & set(loaded)


def test_a_plain_method_is_shown_no_attribute_and_a_fair_one_only_its_own():
    for name, shown in (("deepwalk", []), ("fairwalk", ["t"])):
        seen = []
        spy = replace(
            METHODS[name], fit=lambda view, *_, s=seen: s.append(view) or Fitted(np.eye(60))
        )
        embed(spy, spy.params(), View(random_graph(), "link"), ("t",), 0)
        assert list(seen[0].graph.attributes) == list(seen[0].protect) == shown


@pytest.mark.parametrize("embedding", [None, np.zeros((59, 2)), np.full((60, 2), np.nan)])
def test_a_bad_embedding_fails_the_cell(embedding):
    broken = replace(METHODS["random"], fit=lambda *_: Fitted(embedding))
    with pytest.raises(FitError):
        embed(broken, broken.params(), View(random_graph(), "link"), (), 0)
