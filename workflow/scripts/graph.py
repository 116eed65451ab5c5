"""Load or generate one graph."""

from dataclasses import replace

from evengraph.datasets.custom.spec import CustomDataset
from evengraph.datasets.declaration import Dataset
from evengraph.datasets.sources import sha256_of
from evengraph.discovery import declared_in, is_plugin, load_module
from evengraph.errors import InputError
from evengraph.storage import fingerprint
from evengraph.study.downloads import checked_files, local_copy
from job import running

with running() as job:
    if "custom" in job.settings:
        graph = load_module(job.source).load_custom(CustomDataset(**job.settings["custom"]))
    else:
        dataset = declared_in(job.source, Dataset)[job.settings["id"]].value
        params = dataset.params(**job.settings["params"])
        if is_plugin(job.source):
            graph = dataset.read_plugin(params)
        else:
            graph = dataset.read(checked_files(dataset.files), params)
        if mismatch := dataset.count_mismatch(params, graph):
            raise InputError(mismatch)
    # The notes name the files, and where those are makes no difference.
    checksum = fingerprint(replace(graph, notes=()))
    files = {file: sha256_of(local_copy(file)) for file in job.settings.get("files", {})}
    job.save(graph, data=files | {"graph": checksum})
