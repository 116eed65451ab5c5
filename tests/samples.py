"""Small graphs, and a cell run in one process, for all tests."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from evengraph.contract.cells import predict_steps, quick_params, stage
from evengraph.contract.cells import split_graph as split_graph
from evengraph.contract.graphs import groups as groups
from evengraph.contract.graphs import random_graph, small_graph
from evengraph.methods.registry import all_methods
from evengraph.study.chains import EMBEDDERS, Step
from evengraph.study.graphs import builtin_datasets
from evengraph.study.in_process import fit_steps

METHODS = {name: declared.value for name, declared in all_methods().items()}
EDGE_SHARES = [0.7, 0.1, 0.1, 0.1]
LABEL_SHARES = [0.5, 0.25, 0.25]
SAMPLERS = ["degree", "hard", "matched"]

any_graph = st.builds(
    random_graph,
    n=st.integers(50, 80),
    seed=st.integers(0, 999),
    n_groups=st.integers(2, 3),
    unknown=st.sampled_from([0, 0.2]),
    weighted=st.booleans(),
    directed=st.booleans(),
) | st.builds(random_graph, seed=st.integers(0, 999), bipartite=st.sampled_from([True, "users"]))


def builtin(name, mirror=None, **params):
    dataset = builtin_datasets()[name].value
    return dataset.read({file: mirror / file for file in dataset.files}, dataset.params(**params))


def steps_of(chain, **params):
    """With a small budget. `params` go to the embedder."""
    methods = [METHODS[name] for name in chain.split("+")]
    return [Step(m, "", quick_params(m, **params if m.kind in EMBEDDERS else {})) for m in methods]


def fit_chain(chain, view, protect, seed=0, **params):
    return fit_steps(steps_of(chain, **params), view, protect, seed)


def predict_chain(chain, graph, task, seed=0, protect=None, **params):
    protect = protect or tuple(graph.attributes)[:1]
    return predict_steps(steps_of(chain, **params), graph, task, protect, seed)


def run_cell(graph, chain, task="link", seed=0, permutations=0, **params):
    """Return the cell's values and its notes, by metric or by (attribute, metric)."""
    cell, held_out, predictions = predict_chain(chain, graph, task, seed, **params)
    return by_name(
        stage(task, "measure")(replace(cell, permutations=permutations), held_out, predictions)
    )


def defaults(name, **params):
    """Parameters that undo the small budget."""
    return METHODS[name].params(**params).model_dump()


def by_name(sheet):
    keys = [
        metric if attribute is None else (attribute, metric)
        for attribute, metric, *_ in sheet.values
    ]
    assert len(set(keys)) == len(keys)
    values, notes = zip(*(row[2:] for row in sheet.values), strict=True)
    return dict(zip(keys, values, strict=True)), dict(zip(keys, notes, strict=True))


# The worked example that several measures share.
G = small_graph([(0, 1), (0, 2), (1, 2), (2, 3), (3, 4)], "aaabb")
Z = np.array([(2, 0), (1, 1), (1, 0), (0, 1), (1, 3)], dtype=float)
