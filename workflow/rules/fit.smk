# Methods run here. Their only input is the training view.


rule repair:
    input:
        unpack(lambda wildcards: plan.job("repair", wildcards.key).input_paths),
    output:
        CACHE.format(stage="repair", key="{key}"),
    log:
        LOG.format(stage="repair", key="{key}"),
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.job("repair", wildcards.key).spec,
    script:
        "../scripts/repair.py"


rule embed:
    input:
        unpack(lambda wildcards: plan.job("embed", wildcards.key).input_paths),
    output:
        CACHE.format(stage="embed", key="{key}"),
    log:
        LOG.format(stage="embed", key="{key}"),
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.job("embed", wildcards.key).spec,
    script:
        "../scripts/embed.py"
