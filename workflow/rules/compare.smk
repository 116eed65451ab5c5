# What compares the methods. It reads the long tables only.


rule compare:
    input:
        outputs.frames,
    output:
        files=outputs.comparisons(reports.summaries),
        stamp=reports.stamp("compare"),
    log:
        f"{REPORT_LOGS}/compare.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("compare"),
    script:
        "../scripts/launch.py"
