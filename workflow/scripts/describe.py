"""Count one public graph for Table 3, or say why it can't be had."""

from evengraph.datasets.declaration import Dataset
from evengraph.datasets.download import fetch
from evengraph.datasets.sources import Unavailable, sources
from evengraph.discovery import declared_in
from evengraph.metrics.description import describe
from evengraph.study.downloads import checked_files, local_copy
from job import running

with running() as job:
    dataset = declared_in(job.source, Dataset)[job.settings["id"]].value
    try:
        for file, version in job.settings["files"].items():
            unpinned_in_mirror = version not in (sources()[file].sha256, "downloaded")
            if unpinned_in_mirror or not local_copy(file).exists():
                fetch(sources()[file], local_copy(file), **job.snakemake.params.access)
    except Unavailable as reason:
        job.save(str(reason))
    else:
        graph = dataset.read(checked_files(dataset.files), dataset.params())
        job.save(describe(graph, remark=dataset.count_mismatch(dataset.params(), graph)))
