# The data behind the page's pictures of nodes. Only the page waits for these jobs.


rule draw_graph:
    input:
        unpack(lambda wildcards: plan.job("draw_graph", wildcards.key).input_paths),
    output:
        CACHE.format(stage="draw_graph", key="{key}"),
    log:
        LOG.format(stage="draw_graph", key="{key}"),
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.job("draw_graph", wildcards.key).spec,
    script:
        "../scripts/draw_graph.py"


rule diagnose:
    input:
        unpack(lambda wildcards: plan.job("diagnose", wildcards.key).input_paths),
    output:
        CACHE.format(stage="diagnose", key="{key}"),
    log:
        LOG.format(stage="diagnose", key="{key}"),
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.job("diagnose", wildcards.key).spec,
    script:
        "../scripts/diagnose.py"
