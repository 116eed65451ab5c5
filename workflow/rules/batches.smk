# On a cluster, batches take the place of the cached stages' rules.

from evengraph.study.batch import FILE


wildcard_constraints:
    batch=r"[\d-]+/\d+",


rule batch:
    input:
        lambda wildcards: batches[wildcards.batch].waits_for,
    output:
        FILE.format(batch="{batch}", kind="done"),
    log:
        FILE.format(batch="{batch}", kind="log"),
    conda:
        "../../envs/evengraph.yaml"
    resources:
        mem_mb=lambda wildcards, attempt: batches[wildcards.batch].mem_mb(attempt),
        runtime=lambda wildcards, attempt: batches[wildcards.batch].minutes(attempt),
        gpu=lambda wildcards: batches[wildcards.batch].gpus,
    script:
        "../scripts/launch.py"


rule await_batch:
    input:
        rules.batch.output,
    output:
        FILE.format(batch="{batch}", kind="seen"),
    log:
        FILE.format(batch="{batch}", kind="seen.log"),
    localrule: True
    conda:
        "../../envs/evengraph.yaml"
    script:
        "../scripts/launch.py"
