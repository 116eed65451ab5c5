# The cached stages of a cell, which differ only in their scripts.
# Methods are never shown what is held out, and predictions are stored raw for any later measure.

from evengraph.study.batch import SPARE_MINUTES, grown
from evengraph.study.resources import estimate


def of_job(stage, read):
    return lambda wildcards: read(plan.job(stage, wildcards.key))


def by_attempt(stage, read, spare=0):
    needed = of_job(stage, lambda job: read(estimate(job, plan)))
    return lambda wildcards, attempt: spare + grown(needed(wildcards), attempt)


for stage in [
    "graph",
    "split",
    "hold_out",
    "hide",
    "repair",
    "embed",
    "adjust_embedding",
    "predict",
    "adjust_scores",
    "measure",
    "plugin_measure",
    "draw_graph",
    "diagnose",
]:

    rule:
        name:
            stage
        input:
            # Not ancient(): if an earlier job then ran again, Snakemake would skip all later ones.
            of_job(stage, lambda job: job.download_paths) if stage == "graph" else [],
            unpack(of_job(stage, lambda job: job.input_paths)),
        output:
            CACHE.format(stage=stage, key="{key}"),
        log:
            LOG.format(stage=stage, key="{key}"),
        conda:
            ENV
        resources:
            mem_mb=by_attempt(stage, lambda needs: needs.mem_mb),
            runtime=by_attempt(stage, lambda needs: needs.seconds / 60, SPARE_MINUTES),
        params:
            spec=of_job(stage, lambda job: job.spec),
            # Taking `output` keeps this untracked: a limit changes no result.
            time_limit=lambda wildcards, output: plan.study.time_limit_minutes,
        script:
            "../scripts/launch.py"
