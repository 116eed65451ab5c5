import re
from dataclasses import replace

import numpy as np
import pytest

from evengraph.methods.fitted import Fitted, dot_scorer
from evengraph.tasks.cell import Cell
from evengraph.tasks.link import sources
from evengraph.tasks.link.exposure import MEASURES, measure_exposure
from evengraph.tasks.sheet import Sheet
from samples import by_name, small_graph

LETTERS = "a" * 450 + "b" * 120 + "c" * 10 + "?" * 20
GRAPH = small_graph([(node, node + 1) for node in range(599)], LETTERS)
CODES = GRAPH.attributes["s"].codes
SCORER = dot_scorer(np.random.default_rng(0).normal(size=(600, 4)) + np.eye(4)[CODES])


def exposure(seed):
    sheet = Sheet()
    measure_exposure(sheet, Cell(GRAPH, GRAPH, Fitted(), seed, 10, 0), SCORER)
    return by_name(sheet)


def test_the_stated_error_covers_the_figure_of_all_lists(monkeypatch):
    exact, notes = exposure(0)
    assert set(notes.values()) == {"top 10; 20 nodes of unknown value left out"}
    monkeypatch.setattr(sources, "MOST_SOURCES", 100)
    samples = [exposure(seed) for seed in range(20)]
    for key in (("s", metric) for metric in MEASURES):
        misses = np.abs([values[key] - exact[key] for values, _ in samples])
        stated = np.array([float(re.search("error ±(.*)", n[key])[1]) for _, n in samples])
        assert (misses <= stated).mean() >= 0.85
        assert misses.mean() > stated.mean() / 10


def test_every_combination_of_groups_is_sampled_and_stands_for_its_size(monkeypatch):
    monkeypatch.setattr(sources, "MOST_SOURCES", 100)
    halves = small_graph([(0, 1)], "xy" * 300).attributes["s"]
    sample = sources.Sources.of(replace(GRAPH, attributes=GRAPH.attributes | {"t": halves}), 0)
    cells = 2 * (CODES + 1) + halves.codes
    assert np.bincount(cells[sample.rows], sample.weights) == pytest.approx(np.bincount(cells))
    assert 90 < len(sample.rows) == len(set(sample.rows)) < 120
