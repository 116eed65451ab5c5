# The papers' figures beside ours.

from evengraph.study.published import stored_paths


rule published:
    input:
        outputs.frames,
        cached(stored_paths(reports.published)),
    output:
        tables=report(outputs.table("published"), category="Tables"),
        stamp=reports.stamp("published"),
    log:
        f"{REPORT_LOGS}/published.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("published"),
    script:
        "../scripts/launch.py"
