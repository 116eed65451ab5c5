# The methods against a varied setting, and the tables of combined and imputed attributes.


rule variation:
    input:
        outputs.frames,
    output:
        tables=report(outputs.table("vary-{dataset}"), category="Tables"),
        figures=report(outputs.figure("vary-{dataset}"), category="Figures"),
        stamp=reports.stamp("variation"),
    log:
        f"{REPORT_LOGS}/variation-{{dataset}}.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("variation"),
    script:
        "../scripts/launch.py"


rule attribute_tables:
    input:
        outputs.frames,
    output:
        tables=report(outputs.table("attributes-{dataset}"), category="Tables"),
        stamp=reports.stamp("attribute_tables"),
    log:
        f"{REPORT_LOGS}/attribute_tables-{{dataset}}.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("attribute_tables"),
    script:
        "../scripts/launch.py"
