# The cached stages of a cell, which differ only in their scripts.
# Methods are never shown what is held out, and predictions are stored raw for any later measure.

for stage in [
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
            unpack(lambda wildcards, stage=stage: plan.job(stage, wildcards.key).input_paths),
        output:
            CACHE.format(stage=stage, key="{key}"),
        log:
            LOG.format(stage=stage, key="{key}"),
        conda:
            ENV
        params:
            spec=lambda wildcards, stage=stage: plan.job(stage, wildcards.key).spec,
        script:
            "../scripts/launch.py"
