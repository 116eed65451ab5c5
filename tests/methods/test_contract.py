"""What every method must do. A new method gets these tests by being declared."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import torch

from evengraph.contract.checks import quick_step
from evengraph.contract.methods import method_checks, tasks_of
from evengraph.errors import FitError
from evengraph.locations import PROJECT
from evengraph.methods.apply import embed
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts import row_kernels
from evengraph.methods.view import View
from samples import METHODS, predict_chain, quick_params, random_graph, split_graph

EMBEDDERS = [
    name for name, method in METHODS.items() if method.kind in ("fair", "plain", "control")
]
WITH_TORCH = [name for name in EMBEDDERS if "device" in METHODS[name].params.model_fields]
# tests/tasks has the methods that treat the further tasks apart.
CHECKS = [
    check
    for name in METHODS
    for check in method_checks(quick_step(name))
    if check.rule != "runs in further tasks"
]


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: f"{check.rule}: {check.case}")
def test_contract(check):
    """What would only be a doubt about a plug-in fails here too."""
    check.run()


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


@pytest.mark.parametrize("name", WITH_TORCH)
def test_a_loss_that_is_not_finite_fails_the_cell(name, monkeypatch):
    for function in (
        (torch.nn.functional, "softplus"),
        (torch, "cat"),
        (torch.nn.functional, "binary_cross_entropy_with_logits"),
        (torch.nn.functional, "embedding_bag"),
    ):
        real = getattr(*function)
        monkeypatch.setattr(*function, lambda *a, real=real, **k: real(*a, **k) * torch.nan)
    monkeypatch.setattr(row_kernels, "dots", lambda *a, real=row_kernels.dots: real(*a) * np.nan)
    monkeypatch.setattr(torch.Tensor, "logsumexp", lambda self, dim: self.sum(dim) * torch.nan)
    with pytest.raises(FitError, match="not finite"):
        predict_chain(name, random_graph(), tasks_of([quick_step(name)], random_graph())[0])


def test_asking_for_an_absent_gpu_is_an_error(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(FitError, match="no GPU"):
        predict_chain("gcn", random_graph(), "link", device="cuda")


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
