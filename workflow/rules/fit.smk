# Methods run here. None is shown an edge or a label that is held out.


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


rule adjust_embedding:
    input:
        unpack(lambda wildcards: plan.job("adjust_embedding", wildcards.key).input_paths),
    output:
        CACHE.format(stage="adjust_embedding", key="{key}"),
    log:
        LOG.format(stage="adjust_embedding", key="{key}"),
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.job("adjust_embedding", wildcards.key).spec,
    script:
        "../scripts/adjust_embedding.py"


rule adjust_scores:
    input:
        unpack(lambda wildcards: plan.job("adjust_scores", wildcards.key).input_paths),
    output:
        CACHE.format(stage="adjust_scores", key="{key}"),
    log:
        LOG.format(stage="adjust_scores", key="{key}"),
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.job("adjust_scores", wildcards.key).spec,
    script:
        "../scripts/adjust_scores.py"
