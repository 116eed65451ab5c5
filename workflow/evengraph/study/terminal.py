"""Show a run in a few lines. Snakemake's own account stays in its log, and `--verbose` shows it."""

import logging
import re
import sys
import time
from datetime import timedelta
from pathlib import Path
from typing import Any

from evengraph.study.plan import Plan
from evengraph.study.reports import Reports
from evengraph.study.runner import DISK_FULL, MAKE_ROOM, cause_in, explain

SECONDS_BETWEEN_LINES = (10, 600)
"""The least and the most. In between, the gap grows with the time that the run has taken."""
MOST_FAILURES = 10
LOCKED = (
    "Error: Another run is using this folder. Wait for it to end. If it was killed, run the same "
    "command once with --unlock, and then as before."
)
STOPPED = "Stopped. What finished is kept: run the same command to go on."
ECHOES = re.compile(
    r"CalledProcessError|Exiting because a job|At least one job did not|SLURM account|Errno 28"
)
"""Snakemake's words for what is said here already, or needs no action."""


class Terminal(logging.Filter):
    """A filter for Snakemake's console. It waits for a run, so `--summary` and the like pass."""

    def __init__(self, plan: Plan, reports: Reports) -> None:
        super().__init__()
        self._stopped = False
        self._plan, self._reports = plan, reports
        self._running = False
        self._began = self._last_line = time.monotonic()
        self._said: set[str] = set()
        self._failures = 0

    def attach(self, logger: logging.Logger) -> None:
        # On a full disk, logging would print a traceback for each line that it can't store.
        logging.raiseExceptions = False
        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler":
                # First, since a later filter doesn't see what `--quiet` drops.
                handler.filters.insert(0, self)

    def filter(self, record: logging.LogRecord) -> bool:
        details, text = vars(record), str(record.msg)
        event = getattr(details.get("event"), "name", None)
        self._running |= event == "WORKFLOW_STARTED"
        if not self._running:
            return True
        if event == "PROGRESS":
            self._show_progress(details["done"], details["total"])
        elif event == "JOB_ERROR":
            self._show_failure(details)
        elif details.get("exception") == "LockException":
            say(LOCKED)
        elif "No space left on device" in text or "Disk quota exceeded" in text:
            self._say_once(f"Error: The disk is full. {MAKE_ROOM}")
        elif text.startswith(("Terminating processes", "Will exit after")):
            self._stopped = True
            self._say_once("Waiting for the running jobs to end.")
        elif text.startswith("Nothing to be done"):
            say(f"Nothing to be done. The report is {self._reports.outputs.page}")
        elif submitted := re.search(r"submitted with SLURM jobid (\S+)", text):
            say(f"Submitted SLURM job {submitted[1]}.")
        elif text.startswith("Trying to restart") and self._failures <= MOST_FAILURES:
            say("  Trying again.")
        else:
            return record.levelno >= logging.WARNING and not ECHOES.search(text)
        return False

    def last_word(self) -> str:
        """After a failure, write what did finish, and say what to do."""
        from evengraph.study.partial import write_partial

        if self._stopped:
            return STOPPED
        try:
            return write_partial(self._plan, self._reports)
        except Exception as error:  # It may be the report's own code that failed.
            if isinstance(error, OSError) and error.errno in DISK_FULL:
                return f"There is no room for a report. What finished is kept. {MAKE_ROOM}"
            return f"What finished is kept, but no report could be made of it: {error}"

    def _show_progress(self, done: int, total: int) -> None:
        now, (least, most) = time.monotonic(), SECONDS_BETWEEN_LINES
        elapsed = now - self._began
        if done < total and now - self._last_line < min(max(elapsed / 10, least), most):
            return
        self._last_line = now
        measures = self._plan.measures
        finished = sum(Path(job.path).exists() for job in measures)
        clock = timedelta(seconds=round(elapsed))
        say(f"{clock}  {finished:,} of {len(measures):,} cells, {done:,} of {total:,} jobs")

    def _show_failure(self, job: dict[str, Any]) -> None:
        self._failures += 1
        log = job["log"][0]
        if self._failures > MOST_FAILURES:
            self._say_once("More jobs have failed. They are counted at the end.")
        elif job["rule_msg"] and not cause_in(log):
            # The cluster refused or ended the job.
            say(f"Failed: {job['rule_msg']} (log: {job['log'][-1]})")
        elif not self._stopped:
            say(f"Failed: {explain(log)}")

    def _say_once(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            say(text)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
