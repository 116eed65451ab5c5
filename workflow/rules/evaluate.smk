# Predictions are stored raw, so a new measure retrains nothing.


rule predict:
    input:
        unpack(lambda wildcards: plan.job("predict", wildcards.key).input_paths),
    output:
        CACHE.format(stage="predict", key="{key}"),
    log:
        LOG.format(stage="predict", key="{key}"),
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.job("predict", wildcards.key).spec,
    script:
        "../scripts/predict.py"


rule measure:
    input:
        unpack(lambda wildcards: plan.job("measure", wildcards.key).input_paths),
    output:
        CACHE.format(stage="measure", key="{key}"),
    log:
        LOG.format(stage="measure", key="{key}"),
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.job("measure", wildcards.key).spec,
    script:
        "../scripts/measure.py"
