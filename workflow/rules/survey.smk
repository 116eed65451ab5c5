# The survey's tables and figures.


rule describe:
    input:
        lambda wildcards: plan.job("describe", wildcards.key).download_paths,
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
        "../scripts/launch.py"


rule table1:
    output:
        files=outputs.table("table1"),
        stamp=reports.stamp("table1"),
    log:
        f"{REPORT_LOGS}/table1.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("table1"),
    script:
        "../scripts/launch.py"


rule table2:
    output:
        files=outputs.table("table2"),
        stamp=reports.stamp("table2"),
    log:
        f"{REPORT_LOGS}/table2.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("table2"),
    script:
        "../scripts/launch.py"


rule table3:
    input:
        [job.path for job in plan.described.values()],
    output:
        files=outputs.table("table3"),
        stamp=reports.stamp("table3"),
    log:
        f"{REPORT_LOGS}/table3.log",
    localrule: True
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("table3"),
    script:
        "../scripts/launch.py"


rule table4:
    output:
        files=outputs.table("table4"),
        stamp=reports.stamp("table4"),
    log:
        f"{REPORT_LOGS}/table4.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("table4"),
    script:
        "../scripts/launch.py"


rule figure3:
    output:
        files=outputs.figure("figure3"),
        stamp=reports.stamp("figure3"),
    log:
        f"{REPORT_LOGS}/figure3.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("figure3"),
    script:
        "../scripts/launch.py"


rule figure7:
    output:
        files=outputs.figure("figure7"),
        stamp=reports.stamp("figure7"),
    log:
        f"{REPORT_LOGS}/figure7.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("figure7"),
    script:
        "../scripts/launch.py"
