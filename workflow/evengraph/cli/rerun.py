"""`evengraph rerun`."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from evengraph.cli.terminal import GATE_FAILED, plain_errors, print_section
from evengraph.cli.workflow import build

LISTED = 10
Which = Annotated[str | None, typer.Option(help="Needed if the results have several.")]


def rerun(
    dataset: Which = None,
    task: Which = None,
    method: Which = None,
    seed: Which = None,
    results: Annotated[Path, typer.Option(help="The folder with runs.parquet.")] = Path("results"),
    tolerance: Annotated[float, typer.Option(min=0, help="The change to accept.")] = 0.0,
    data_mirror: Annotated[str | None, typer.Option(help="By default $EVENGRAPH_DATA.")] = None,
    download: Annotated[bool, typer.Option(help="Fetch data files that are not here.")] = False,
) -> None:
    """Run one cell of stored results again from nothing, and say what differs."""
    from evengraph.study.jobs import CACHE_VARIABLE
    from evengraph.study.outputs import Outputs
    from evengraph.study.rerun import StoredCell, changed_sources, changed_values

    wanted = {"dataset": dataset, "task": task, "method": method, "seed": seed}
    with plain_errors():
        old = StoredCell.find(str(results), wanted)
        typer.echo(f"Running {', '.join(f'{key} {old.run[key]}' for key in wanted)}.")
        Path("results").mkdir(exist_ok=True)
        with TemporaryDirectory(prefix="rerun-", dir="results") as scratch:
            name = Path(scratch).name
            folder, config = f"results/{name}", Path(scratch, "cell.yaml")
            mirror = {"data_mirror": data_mirror} if data_mirror else {}
            config.write_text(
                json.dumps(old.config | mirror | {"name": name, "download": download})
            )
            build([Outputs(folder).frame("runs")], config, {CACHE_VARIABLE: f"{folder}/cache"})
            new = StoredCell.find(folder, {})
    sources = changed_sources(old, new).items()
    lines = [f"{what}: {', '.join(names) or 'the same'}" for what, names in sources]
    print_section("What has changed since", lines)
    if changes := list(changed_values(old, new, tolerance)):
        print_section(f"{len(changes)} of {len(old.values)} values differ", changes[:LISTED])
        raise typer.Exit(GATE_FAILED)
    within = f", within {tolerance:g}" if tolerance else ""
    typer.echo(f"All {len(old.values)} values are the same{within}.")
