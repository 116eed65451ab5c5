"""Count one public graph for Table 3, or say why it can't be had."""

from evengraph.datasets.declaration import Dataset
from evengraph.datasets.sources import Unavailable
from evengraph.discovery import declared_in
from evengraph.metrics.description import describe
from evengraph.study.downloads import checked_files, obtain
from job import running

with running() as job:
    dataset = declared_in(job.source, Dataset)[job.settings["id"]].value
    try:
        for file, version in job.settings["files"].items():
            obtain(file, version, **job.snakemake.params.access)
    except Unavailable as reason:
        job.save(str(reason))
    else:
        params = dataset.params(**dataset.whole)
        graph = dataset.read(checked_files(dataset.files), params)
        job.save(describe(graph, remark=dataset.count_mismatch(params, graph)))
