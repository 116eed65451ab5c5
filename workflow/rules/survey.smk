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
        tables=report(outputs.table("table1"), category="Tables"),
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
        tables=report(outputs.table("table2"), category="Tables"),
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
        tables=report(outputs.table("table3"), category="Tables"),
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
        tables=report(outputs.table("table4"), category="Tables"),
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
        figures=report(outputs.figure("figure3"), category="Figures"),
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
        figures=report(outputs.figure("figure7"), category="Figures"),
        stamp=reports.stamp("figure7"),
    log:
        f"{REPORT_LOGS}/figure7.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("figure7"),
    script:
        "../scripts/launch.py"
