"""Compare what a finished study measured with what a cluster would have been asked for.

    python benchmarks/estimates.py CONFIG

Run it in the study's folder. It prints each dataset's closest calls, as measured over estimated.
"""

import sys
from pathlib import Path

import pandas as pd
import yaml

from evengraph.report.frames import read_frame
from evengraph.study.plan import Plan
from evengraph.study.reports import Reports
from evengraph.study.resources import estimate

KEY = ["dataset", "task", "method", "seed"]
FITS = ("repair", "embed", "adjust_embedding", "adjust_scores")


def estimates(plan: Plan) -> pd.DataFrame:
    rows = []
    for cell in plan.cells:
        if cell.job:
            each = {job: estimate(job, plan) for job in cell.job.lineage}
            seconds = sum(own.seconds for job, own in each.items() if job.stage in FITS)
            mem_mb = max(own.mem_mb for own in each.values())
            rows.append((cell.dataset, cell.task, cell.chain.name, cell.seed, seconds, mem_mb))
    return pd.DataFrame(rows, columns=[*KEY, "seconds", "mem_mb"])


def main(config: str) -> None:
    plan = Plan(yaml.safe_load(Path(config).read_text()))
    cells = read_frame(Reports(plan).outputs, "runs").merge(estimates(plan), on=KEY)
    for measured, estimated in ("peak_mb", "mem_mb"), ("fit_seconds", "seconds"):
        cells["share"] = cells[measured] / cells[estimated]
        print(f"\n{measured}: {(cells['share'] > 1).sum()} of {len(cells)} cells are over")
        closest = cells.loc[cells.groupby("dataset")["share"].idxmax()]
        print(closest[[*KEY, measured, estimated, "share"]].round(2).to_string(index=False))


if __name__ == "__main__":
    main(sys.argv[1])
