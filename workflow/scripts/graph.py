"""Load or generate one graph."""

from pathlib import Path

from evengraph.datasets.custom.spec import CustomDataset
from evengraph.datasets.declaration import Dataset
from evengraph.datasets.sources import sha256_of
from evengraph.discovery import declared_in, load_module
from evengraph.errors import InputError
from evengraph.study.downloads import checked_files
from job import running

with running() as job:
    if "custom" in job.settings:
        graph = load_module(job.source).load_custom(CustomDataset(**job.settings["custom"]))
        for path, planned in job.settings["files"].items():
            if sha256_of(Path(path)) != planned:
                raise InputError(f"{path} changed while the study was running. Run it again.")
    else:
        dataset = declared_in(job.source, Dataset)[job.settings["id"]].value
        params = dataset.params(**job.settings["params"])
        graph = dataset.read(checked_files(dataset.files), params)
        if mismatch := dataset.count_mismatch(params, graph):
            raise InputError(mismatch)
    job.save(graph)
