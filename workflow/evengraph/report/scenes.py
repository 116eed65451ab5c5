"""A study's datasets and tasks as the page lists them, with their data in files beside it."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from evengraph.report import headlines
from evengraph.report.boards import boards
from evengraph.report.packing import packed
from evengraph.report.results import Results
from evengraph.storage import write_text
from evengraph.study.products import load_product

ABOUT = (
    "Each embedding is that of seed {seed}, scored on that seed's unrepaired training "
    "graph. Recommendations rank by dot product, as in BiaScope, not by the study's predictor."
)


def write_scenes(
    planned: Iterable[Mapping[str, Any]],
    study: Mapping[str, Results],
    folder: Path,
) -> Iterator[dict[str, Any]]:
    """Write the data files into `folder`, and yield each scene that has results."""
    folder.mkdir(parents=True, exist_ok=True)
    for scene in planned:
        dataset, task = scene["dataset"], scene["task"]
        if dataset in study and task in study[dataset].contests:
            yield {
                "dataset": dataset,
                "task": task,
                "title": headlines.TASKS[task].title,
                "about": ABOUT.format(seed=scene["seed"]),
                "boards": boards(study[dataset], task),
                "graph": _write_source(dataset, scene["graph"], folder),
                "embeddings": [
                    {"name": name} | _write_source(name, path, folder)
                    for name, path in scene["embeddings"]
                ],
            }


def _write_source(name: str, cached: str | None, folder: Path) -> dict[str, str]:
    """Return the name of the file's data, or why there is none."""
    if cached and not Path(cached).exists():
        return {"why": f"There is no picture of {name}: its job failed or did not run."}
    if not cached or (data := load_product(cached).value) is None:
        return {"why": f"{name} gives no embedding, so there are no vectors to diagnose."}
    # Named by the job's digest, so a page can never pick up the data of another run.
    source = Path(cached).stem.rpartition(".")[2]
    write_text(f"deliver({packed(source)}, {packed(data)});\n", str(folder / f"{source}.js"))
    return {"source": source}
