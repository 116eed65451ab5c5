# The cached stages of a cell, which differ only in their scripts.
# Methods are never shown what is held out, and predictions are stored raw for any later measure.

from evengraph.study.batch import SPARE_MINUTES, grown
from evengraph.study.resources import estimate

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
            lambda wildcards, stage=stage: plan.job(stage, wildcards.key).download_paths,
            unpack(lambda wildcards, stage=stage: plan.job(stage, wildcards.key).input_paths),
        output:
            CACHE.format(stage=stage, key="{key}"),
        log:
            LOG.format(stage=stage, key="{key}"),
        conda:
            ENV
        resources:
            mem_mb=lambda wildcards, attempt, stage=stage: grown(
                estimate(plan.job(stage, wildcards.key), plan).mem_mb, attempt
            ),
            runtime=lambda wildcards, attempt, stage=stage: SPARE_MINUTES
            + grown(estimate(plan.job(stage, wildcards.key), plan).seconds / 60, attempt),
        params:
            spec=lambda wildcards, stage=stage: plan.job(stage, wildcards.key).spec,
            # Taking `output` keeps this untracked: a limit changes no result.
            time_limit=lambda wildcards, output: plan.study.time_limit_minutes,
        script:
            "../scripts/launch.py"
