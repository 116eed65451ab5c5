# All methods of a dataset, task and seed share one split.


rule split:
    input:
        unpack(lambda wildcards: plan.job("split", wildcards.key).input_paths),
    output:
        CACHE.format(stage="split", key="{key}"),
    log:
        LOG.format(stage="split", key="{key}"),
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.job("split", wildcards.key).spec,
    script:
        "../scripts/split.py"


rule hold_out:
    input:
        unpack(lambda wildcards: plan.job("hold_out", wildcards.key).input_paths),
    output:
        CACHE.format(stage="hold_out", key="{key}"),
    log:
        LOG.format(stage="hold_out", key="{key}"),
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.job("hold_out", wildcards.key).spec,
    script:
        "../scripts/hold_out.py"
