"""What every script needs from Snakemake: its settings, its inputs, its output and its log."""

import json
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from evengraph import storage
from evengraph.digests import digest_on_disk
from evengraph.discovery import load_module
from evengraph.errors import EvengraphError, InputError
from evengraph.locations import SCRIPTS
from evengraph.stopwatch import Stopwatch
from evengraph.study.products import Product, load_product, own_peak_mb
from evengraph.study.stamps import write_stamp


class RunningJob:
    def __init__(self, snakemake: Any) -> None:
        self.snakemake = snakemake
        self.settings: dict[str, Any] = json.loads(snakemake.params.spec)
        self._planned_code = self.settings.pop("code", None)
        self.source: str = self.settings.pop("source", "")
        self.stopwatch = Stopwatch()
        self._loaded: list[Product] = []
        self.check_code()
        if plugin := self.settings.pop("plugin", None):
            load_module(plugin)

    def check_code(self) -> None:
        """A result of other code must not be kept under the digest that was planned."""
        sources = [str(SCRIPTS / f"{self.snakemake.rule}.py"), *filter(None, [self.source])]
        if self._planned_code not in (None, digest_on_disk(*sources)):
            raise InputError("The code changed while the study was running. Run it again.")

    def load(self, name: str) -> Any:
        self._loaded.append(load_product(self.snakemake.input[name]))
        return self._loaded[-1].value

    def save(self, value: object) -> None:
        self.check_code()
        seconds = {self.snakemake.rule: self.stopwatch.seconds}
        for product in self._loaded:
            seconds |= product.fit_seconds
        peak = max([own_peak_mb(), *(product.peak_mb for product in self._loaded)])
        storage.save(self.snakemake.output[0], Product(value, seconds, peak))


@contextmanager
def running() -> Iterator[RunningJob]:
    """Send all output to the log. A failure ends it with its cause, which the report quotes."""
    snakemake = sys.modules["__main__"].snakemake
    with Path(snakemake.log[0]).open("w", encoding="utf-8", buffering=1) as log:
        try:
            with redirect_stdout(log), redirect_stderr(log):
                yield RunningJob(snakemake)
                if stamp := snakemake.output.get("stamp"):
                    write_stamp(stamp, (path for path in snakemake.output if path != stamp))
        except Exception as error:
            cause = str(error)
            if not isinstance(error, EvengraphError):
                traceback.print_exc(file=log)
                cause = f"{type(error).__name__}: {cause}"
            print(f"\nError: {cause}", file=log)
            sys.exit(f"Error: {cause}")
