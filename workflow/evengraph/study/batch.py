"""A batch is one submission to a cluster, which runs many cached jobs one after another.

Snakemake's own groups lose every member's output when one member fails. A batch's only declared
output is a receipt, so what it finished stays, and a retry does just the rest. It is stored with
all that it needs, so a node plans nothing, and a config that is edited meanwhile does no harm.
"""

import json
import math
import multiprocessing
import os
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from types import SimpleNamespace

from evengraph.errors import EvengraphError
from evengraph.study.runner import run_script, timed_out

FILE = "logs/batch/{batch}.{kind}"
IN_BATCHES = "EVENGRAPH_IN_BATCHES"
"""Tells the Snakemake on a node that it has only a batch to run."""
LIMITS = ("batch_minutes", "batch_mem_mb")
GROWTH = 3
"""Of memory and time, with each retry."""
SPARE_MINUTES = 4
"""For starting up. Half is kept back at the end."""


@dataclass(frozen=True)
class Member:
    stage: str
    spec: str
    inputs: dict[str, str]
    output: str
    log: str
    seconds: int


@dataclass(frozen=True)
class Limits:
    job_minutes: float
    batch_minutes: int = 1_440
    batch_mem_mb: int = 128_000


@dataclass(frozen=True)
class Batch:
    members: list[Member]
    """Each comes after its inputs."""
    waits_for: list[str]
    first_mem_mb: int
    gpus: int
    limits: Limits

    @property
    def seconds(self) -> int:
        return sum(member.seconds for member in self.members)

    @property
    def pending(self) -> list[Member]:
        return [member for member in self.members if not Path(member.output).exists()]

    def mem_mb(self, attempt: int) -> int:
        return min(grown(self.first_mem_mb, attempt), self.limits.batch_mem_mb)

    def minutes(self, attempt: int) -> int:
        wanted = grown(self.seconds / 60, attempt) + SPARE_MINUTES
        return min(wanted, self.limits.batch_minutes)

    def run(self, minutes: float) -> None:
        """A slow job may use all the time that is not kept for the jobs after it."""
        budget = max(minutes - SPARE_MINUTES / 2, minutes / 2) * 60
        end, pace = time.monotonic() + budget, budget / self.seconds
        pending = self.pending
        kept = pace * sum(member.seconds for member in pending)
        for member in pending:
            share = pace * member.seconds
            kept -= share
            if all(Path(path).exists() for path in member.inputs.values()):
                self._run_one(member, max(end - kept - time.monotonic(), share) / 60)
        if missing := self.pending:
            raise EvengraphError(
                f"{len(missing)} of a batch's {len(self.members)} jobs did not finish. "
                "The others' results are kept."
            )

    def _run_one(self, member: Member, minutes: float) -> None:
        # Splits and repairs can be in two batches, of which the other may have come first.
        if Path(member.output).exists():
            return
        began, limit = time.monotonic(), self.limits.job_minutes
        # In a process of its own, a crash or the kernel's memory killer costs this job only.
        process = multiprocessing.get_context("fork").Process(
            target=_as_snakemake_would, args=(member, min(minutes, limit))
        )
        process.start()
        process.join()
        if minutes < limit and timed_out(member.log):
            with Path(member.log).open("a", encoding="utf-8") as log:
                advice = "Each of the `--retries` gets more, up to the profile's `batch_minutes`."
                print(f"\nError: The job ran out of its batch's time. {advice}", file=log)
        took = f"{time.monotonic() - began:.0f} s (estimate {member.seconds} s)"
        print(f"{'Failed' if process.exitcode else 'Done'} in {took}: {member.log}")


class Batches(dict[str, Batch]):
    """By name. On a node, a batch is read from its file."""

    def save(self) -> None:
        for name, batch in self.items():
            path = Path(FILE.format(batch=name, kind="json"))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(asdict(batch)))
        os.environ[IN_BATCHES] = "1"

    def __missing__(self, name: str) -> Batch:
        stored = json.loads(Path(FILE.format(batch=name, kind="json")).read_text())
        members = [Member(**member) for member in stored["members"]]
        self[name] = Batch(**stored | {"members": members, "limits": Limits(**stored["limits"])})
        return self[name]


def grown(first: float, attempt: int) -> int:
    return math.ceil(first * GROWTH ** (attempt - 1))


def _as_snakemake_would(member: Member, minutes: float) -> None:
    vars(sys.modules["__main__"])["snakemake"] = SimpleNamespace(
        params=SimpleNamespace(spec=member.spec),
        input=member.inputs,
        output=[member.output],
    )
    run_script(member.stage, member.log, minutes)
