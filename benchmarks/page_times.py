"""Write an audit's page, and time its opening and its clicks in Chromium.

    python benchmarks/page_times.py FOLDER MIRROR    Facebook: BiaScope's node2vec, and an SVD
    python benchmarks/page_times.py FOLDER           a random graph of 100,000 nodes, 16 dimensions
    python benchmarks/page_times.py PAGE.html        only time this page, such as a study's

A time runs from the event to the second frame after the view is complete, and is the best of
several visits. CPU time is that of the page's main thread; a busy machine changes it far less.
"""

import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import Page, sync_playwright
from scipy.sparse.linalg import eigsh

from evengraph.arrays import Floats
from evengraph.columns import Categorical
from evengraph.datasets.builtin.facebook_egos import BIASCOPE, published_embedding
from evengraph.graph import Graph
from evengraph.metrics.node_scores import score_embedding
from evengraph.report.audit_page import write_audit_page
from evengraph.study.products import own_peak_mb

REPEATS = 3
SETTLED = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  while (document.querySelector("main").ariaBusy === "true") await frame();
  await frame();
  await frame();
  return performance.now();
}"""
ACT = f"""async ([selector, option]) => {{
  const [element, start] = [document.querySelector(selector), performance.now()];
  if (option === null) element.click();
  else element.selectedIndex = option, element.dispatchEvent(new Event("change"));
  return await ({SETTLED})() - start;
}}"""
CLICKS = {
    "Comparison, first visit": ("[data-view=comparison]", None),
    "Comparison: two hops": ("#hops", 1),
    "Comparison: zoom": ("#first-in", None),
    "Comparison: a community": ("#communities-row-1", None),
    "Diagnose, first visit": ("[data-view=diagnose]", None),
    "Diagnose: a node, two hops": ("#nodes tbody tr:nth-child(5) button", None),
    "Diagnose: projection": ("#plane", 1),
    "Diagnose: group score": ("#score", 1),
    "Diagnose: sort": ("#nodes-sort-2", None),
    "Summary, first visit": ("[data-view=summary]", None),
}


def facebook(mirror: Path) -> tuple[Graph, dict[str, Floats]]:
    files = {file: mirror / file for file in BIASCOPE.files}
    graph = BIASCOPE.read(files, BIASCOPE.params())
    values, vectors = eigsh(graph.adjacency, 64)
    return graph, {"node2vec": published_embedding(files, graph), "svd": vectors * abs(values)}


def large(n: int = 100_000, block: int = 1_000) -> tuple[Graph, dict[str, Floats]]:
    """Nine in ten edges stay in their block."""
    rng = np.random.default_rng(0)
    first, anywhere = rng.integers(n, size=(2, 10 * n + n // 10))
    second = np.where(
        rng.random(len(first)) < 0.9, first // block * block + anywhere % block, anywhere
    )
    groups = {"group": Categorical.of(map(str, np.arange(n) // block % 2))}
    graph = Graph.build(np.arange(n).astype(str), np.c_[first, second], attributes=groups)
    smoothed = graph.links @ (graph.links @ rng.normal(size=(n, 16)))
    return graph, {"smoothed": smoothed}


def write(path: Path, graph: Graph, vectors: dict[str, Floats]) -> None:
    scored = {
        name: score_embedding(graph, rows, owners=graph.sides[0]) for name, rows in vectors.items()
    }
    start = time.process_time()
    no_rows = pd.DataFrame(columns=["metric"])
    write_audit_page(path, graph, scored, no_rows, no_rows, [], [])
    print(f"{graph.n_nodes:,} nodes, {graph.n_edges:,} edges, {path.stat().st_size / 1e6:.0f} MB")
    print(f"Written in {time.process_time() - start:.0f} CPU s; peak {own_peak_mb():.0f} MiB")


def visit(page: Page, path: Path) -> Iterator[tuple[str, float, float]]:
    """Yield each step with its elapsed and its CPU milliseconds."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * next(m["value"] for m in metrics if m["name"] == "ThreadTime")

    page.goto(path.resolve().as_uri(), timeout=0)
    yield "Open", page.evaluate(SETTLED), cpu()
    for name, action in CLICKS.items():
        before = cpu()
        yield name, page.evaluate(ACT, action), cpu() - before


def time_page(path: Path) -> None:
    times = defaultdict(list)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(REPEATS):
            with browser.new_page(viewport={"width": 1920, "height": 1080}) as page:
                for name, *milliseconds in visit(page, path):
                    times[name].append(milliseconds)
    for name, visits in times.items():
        elapsed, cpu = np.min(visits, axis=0)
        print(f"{name:28} {elapsed:6.0f} ms elapsed, {cpu:5.0f} ms of CPU")


if __name__ == "__main__":
    target, *mirror = map(Path, sys.argv[1:])
    if target.suffix != ".html":
        target /= "facebook.html" if mirror else "large.html"
        write(target, *(facebook(*mirror) if mirror else large()))
    time_page(target)
