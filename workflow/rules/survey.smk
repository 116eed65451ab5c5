# The survey's tables and figures.


rule describe:
    input:
        lambda wildcards: ancient(plan.job("describe", wildcards.key).download_paths),
    output:
        CACHE.format(stage="describe", key="{key}"),
    log:
        LOG.format(stage="describe", key="{key}"),
    localrule: True
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.job("describe", wildcards.key).spec,
        access=lambda wildcards, output: ACCESS,
    script:
        "../scripts/describe.py"


rule table2:
    output:
        outputs.table("table2"),
    log:
        f"{REPORT_LOGS}/table2.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.spec("table2", printed=plan.printed(2)),
    script:
        "../scripts/table2.py"


rule table3:
    input:
        [job.path for job in plan.described.values()],
    output:
        outputs.table("table3"),
    log:
        f"{REPORT_LOGS}/table3.log",
    localrule: True
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.spec("table3", rows=plan.census, printed=plan.printed(3)),
    script:
        "../scripts/table3.py"


rule figure3:
    output:
        outputs.figure("figure3"),
    log:
        f"{REPORT_LOGS}/figure3.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.spec("figure3"),
    script:
        "../scripts/figure3.py"


rule figure7:
    output:
        outputs.figure("figure7"),
    log:
        f"{REPORT_LOGS}/figure7.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.spec("figure7"),
    script:
        "../scripts/figure7.py"
