"""A job's output is named after everything that went into it.

So a result is never stale, studies share what they have in common, and going back to an earlier
setting finds its results still there.
"""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from evengraph.digests import library_versions, source_digest
from evengraph.locations import script_file
from evengraph.study.downloads import local_copy

CACHE_VARIABLE = "EVENGRAPH_CACHE"
CACHE = (os.getenv(CACHE_VARIABLE) or "results/cache") + "/{stage}/{key}.npz"
LOG = "logs/{stage}/{key}.log"


def spec_json(script: str, spec: Mapping[str, Any], *more_sources: str) -> str:
    """A job's settings and the digest of its code, in the one form that Snakemake tracks well."""
    code = source_digest(script_file(script), *more_sources)
    return json.dumps({**spec, "script": script, "code": code}, sort_keys=True)


@dataclass(frozen=True, eq=False)
class Job:
    stage: str
    """The name of its rule and of its script."""
    label: str
    """The readable part of its path."""
    source: str
    """The module that the script loads to do the work."""
    settings: Mapping[str, Any]
    inputs: Mapping[str, "Job"] = field(default_factory=dict)
    downloads: tuple[str, ...] = ()
    """Names in resources/sources.tsv. Their checksums belong in `settings`."""

    @cached_property
    def spec(self) -> str:
        return spec_json(self.stage, {**self.settings, "source": self.source}, self.source)

    @property
    def libraries(self) -> tuple[str, ...]:
        return library_versions(script_file(self.stage), self.source)

    def uses(self, library: str) -> bool:
        return any(entry.startswith(f"{library}==") for entry in self.libraries)

    @cached_property
    def key(self) -> str:
        # Not their paths, so that the cache can be moved.
        inputs = {name: (job.stage, job.key) for name, job in self.inputs.items()}
        identity = json.dumps([self.spec, inputs, self.libraries], sort_keys=True)
        return f"{self.label}.{hashlib.sha256(identity.encode()).hexdigest()[:16]}"

    @cached_property
    def input_paths(self) -> dict[str, str]:
        return {name: job.path for name, job in self.inputs.items()}

    @property
    def download_paths(self) -> list[str]:
        return [str(local_copy(name)) for name in self.downloads]

    @cached_property
    def path(self) -> str:
        return CACHE.format(stage=self.stage, key=self.key)

    @property
    def log(self) -> str:
        return LOG.format(stage=self.stage, key=self.key)

    @cached_property
    def lineage(self) -> tuple["Job", ...]:
        """Every job that this one depends on, each after its own inputs, and then itself."""
        return (*dict.fromkeys(self._ancestors()), self)

    def _ancestors(self) -> Iterator["Job"]:
        for job in self.inputs.values():
            yield from job.lineage
