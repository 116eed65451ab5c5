"""After a failure, report the cells that did finish, and name those that did not."""

import shutil
from pathlib import Path
from typing import Any

from evengraph.report.comparisons import write_comparisons
from evengraph.report.frames import write_frames
from evengraph.report.page import write_page
from evengraph.report.results import read_results
from evengraph.report.summary import write_summary
from evengraph.study.cells import PlannedCell
from evengraph.study.downloads import DOWNLOAD_LOG, local_copy
from evengraph.study.jobs import Job
from evengraph.study.plan import Plan
from evengraph.study.reports import Reports
from evengraph.study.runner import explain

MOST_LINES = 20


def write_partial(plan: Plan, reports: Reports) -> str:
    """Return the message for the terminal."""
    outputs = reports.outputs.partial
    shutil.rmtree(outputs.folder, ignore_errors=True)
    records = [_record(cell) for cell in plan.cells]
    write_frames(records, outputs)
    finished = {record["dataset"] for record in records if record["path"]}
    summaries = {name: own for name, own in reports.summaries.items() if name in finished}
    study = read_results(outputs, summaries)
    for results in study.values():
        write_summary(results, outputs)
    write_comparisons(study, outputs)
    scenes = [scene.record() for scene in plan.scenes]
    write_page(
        outputs, plan.study.name, summaries, scenes, outputs.comparisons(summaries), partial=True
    )
    failed = [record for record in records if record["status"] == "failed"]
    lines = [f"{len(failed)} of {len(plan.measures)} cells failed. The next run retries them."]
    # One seed speaks for the others.
    by_method = {f"{r['dataset']}, {r['task']}, {r['method']}": r["reason"] for r in failed}
    lines += [f"  {cell}: {reason}" for cell, reason in by_method.items()][:MOST_LINES]
    lines += [f"  The others are in {outputs.frame('runs', 'csv')}"] * (len(by_method) > MOST_LINES)
    if not failed:
        lines = ["Every cell finished, but a table or figure failed: see the log named above."]
    return "\n".join([*lines, f"What finished is in {outputs.page}"])


def _record(cell: PlannedCell) -> dict[str, Any]:
    unfinished = [job for job in cell.last_jobs if not Path(job.path).exists()]
    if not unfinished:
        return cell.record()
    first_missing = next(job for job in unfinished[0].lineage if not Path(job.path).exists())
    record = cell.record() | {"status": "failed", "reason": _reason(first_missing)}
    # One plug-in's measure failing leaves the cell's others standing.
    stored = [path for path in record["plugin_paths"] if Path(path).exists()]
    measured = unfinished[0] is not cell.job
    return record | {"path": record["path"] if measured else None, "plugin_paths": stored}


def _reason(job: Job) -> str:
    absent = [file for file in job.downloads if not local_copy(file).exists()]
    log = Path(DOWNLOAD_LOG.format(file=absent[0]) if absent else job.log)
    if not log.exists():
        return f"The {job.stage} job did not start."
    return explain(log)
