"""What the workflow, the command line and the API add to the work itself, and planning."""

import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from cells import whole_cell
from commands import BIN, SNAKEMAKE, wall, workflow
from evengraph.study.plan import Plan
from evengraph.study.reports import Reports
from evengraph.tasks.whole_graph import whole_view
from harness import header, measure, row
from inputs import fit_ours, load

GRAPHS = "polbooks", "facebook-p"
API = "import evengraph as e; e.embed_graph(e.load_graph('edges.csv'), 'node2vec')"
EMPTY_JOBS = """
rule all:
    input: expand("empty/{{number}}", number=range({count}))
rule empty:
    output: touch("empty/{{number}}")
"""
LARGE_STUDY = {"datasets": ["karate"], "tasks": ["link"], "seeds": list(range(455))}
LARGE_STUDY |= {"methods": ["node2vec", "fairwalk", "crosswalk"]}


def interfaces(folder: Path, dataset: str) -> None:
    """The work is the same node2vec cell, or a fit on all edges, in a process that is warm."""
    graph, work = load(dataset), measure(whole_cell, "node2vec", {}, dataset, {}).result
    fit = measure(fit_ours, "node2vec", {}, whole_view(graph, "link"), 0).seconds
    config = {"datasets": [dataset], "methods": ["node2vec"], "tasks": ["link"], "seeds": [0]}
    pd.DataFrame(graph.ids[graph.edges], columns=["source", "target"]).to_csv(
        folder / "edges.csv", index=False
    )
    embed = "embed", "--edges", "edges.csv", "--method", "node2vec", "--out", "vectors.parquet"
    cell = Plan(config).measure_paths[0]
    for name, seconds, needed in [
        (
            "Workflow, one cell",
            workflow(folder, config, "--cores", 1, "--", cell)[0],
            sum(work.values()),
        ),
        ("`evengraph embed`", wall(folder, BIN / "evengraph", *embed)[0], fit),
        ("`embed_graph`", wall(folder, sys.executable, "-c", API)[0], fit),
    ]:
        row(dataset, name, f"{seconds:.1f}", f"{needed:.1f}", f"{1 - needed / seconds:.0%}")


def planning(folder: Path) -> None:
    """Empty files stand for the results, since planning reads none."""
    with chdir(folder):
        plan = Plan(LARGE_STUDY)
        reports = Reports(plan)
    outputs, count = reports.outputs, len(plan.jobs)
    (folder / "empty.smk").write_text(EMPTY_JOBS.format(count=count))

    def race(*flags: object) -> list[tuple[float, str]]:
        empty = wall(folder, *SNAKEMAKE, "--snakefile", "empty.smk", "--cores", 2, *flags)
        return [workflow(folder, LARGE_STUDY, "--cores", 2, *flags), empty]

    def report(state: str, done: list[tuple[float, str]]) -> None:
        ours, empty = (seconds for seconds, _ in done)
        row(f"{count:,}", state, f"{ours:.1f} / {empty:.1f}", f"{ours / empty:.1f}")

    report("All to do (a dry run)", race("--dry-run"))
    files = [job.path for job in plan.jobs] + [f"empty/{number}" for number in range(count)]
    files += [*outputs.frames, *reports.exhibits, *reports.stamps, outputs.page]
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).touch()
    (folder / outputs.page_data).mkdir()
    done = race()
    assert all("Nothing to be done" in output for _, output in done), done
    report("Nothing to do", done)


def run(only: list[str], seeds: int) -> None:
    header("Graph", "Interface", "Wall s", "Work s", "Overhead")
    for dataset in [name for name in only or GRAPHS if name != "planning"]:
        with TemporaryDirectory() as folder:
            interfaces(Path(folder), dataset)
    if not only or "planning" in only:
        header("Jobs", "State", "Wall s, ours / empty jobs", "Times as long")
        with TemporaryDirectory() as folder:
            planning(Path(folder))
