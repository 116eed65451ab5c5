"""What every script needs from Snakemake: its settings, its inputs and its output."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from evengraph import storage
from evengraph.datasets.checksums import check_unchanged
from evengraph.digests import digest_on_disk, library_versions
from evengraph.discovery import blaming, load_module
from evengraph.errors import InputError
from evengraph.locations import script_file
from evengraph.stopwatch import Stopwatch
from evengraph.study.products import Product, Provenance, load_product, own_peak_mb
from evengraph.study.stamps import write_stamp


class RunningJob:
    def __init__(self, snakemake: Any) -> None:
        self.snakemake = snakemake
        self.settings: dict[str, Any] = json.loads(snakemake.params.spec)
        self._planned_code = self.settings.pop("code", None)
        self._script: str = self.settings.pop("script")
        self.source: str = self.settings.pop("source", "")
        self._sources = [script_file(self._script), *filter(None, [self.source])]
        self._reads: dict[str, str] = self.settings.pop("reads", {})
        self.stopwatch = Stopwatch()
        self._loaded: list[Product] = []
        self.check_code()
        if plugin := self.settings.pop("plugin", None):
            load_module(plugin)

    def check_code(self) -> None:
        """A result of other code must not be kept under the digest that was planned."""
        if self._planned_code not in (None, digest_on_disk(*self._sources)):
            raise InputError("The code changed while the study was running. Run it again.")

    def load(self, name: str) -> Any:
        self._loaded.append(load_product(self.snakemake.input[name]))
        return self._loaded[-1].value

    def save(self, value: object, data: Mapping[str, str] = {}) -> None:
        """`data` holds checksums to record, besides those of the files under `reads`."""
        self.check_code()
        check_unchanged(self._reads)
        code = {f"{self._script} {self.settings.get('id', '')}".strip(): self._planned_code}
        used = Provenance({**self._reads, **data}, code, library_versions(*self._sources))
        seconds = {self._script: self.stopwatch.seconds}
        for product in self._loaded:
            seconds |= product.fit_seconds
            used |= product.provenance
        peak = max([own_peak_mb(), *(product.peak_mb for product in self._loaded)])
        # If another batch came first, a newer copy would make what was built on it look stale.
        if not Path(self.snakemake.output[0]).exists():
            storage.save(self.snakemake.output[0], Product(value, seconds, peak, used))


@contextmanager
def running() -> Iterator[RunningJob]:
    snakemake = sys.modules["__main__"].snakemake
    with blaming():
        yield RunningJob(snakemake)
    if stamp := getattr(snakemake.output, "stamp", None):
        write_stamp(stamp, (path for path in snakemake.output if path != stamp))
