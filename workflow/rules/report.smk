# The study's tables, plots and page.


rule collect:
    input:
        cached(plan.measure_paths),
    output:
        files=report(outputs.frames, category="Data"),
        stamp=reports.stamp("collect"),
    log:
        f"{REPORT_LOGS}/collect.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("collect"),
    script:
        "../scripts/launch.py"


rule summarise:
    input:
        outputs.frames,
    output:
        tables=report(outputs.table("results-{dataset}"), category="Tables"),
        figures=report(outputs.figure("tradeoff-{dataset}"), category="Figures"),
        stamp=reports.stamp("summarise"),
    log:
        f"{REPORT_LOGS}/summarise-{{dataset}}.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("summarise"),
    script:
        "../scripts/launch.py"


rule distance_plot:
    input:
        outputs.frames,
    output:
        figures=report(outputs.figure("distance-{dataset}"), category="Figures"),
        stamp=reports.stamp("distance_plot"),
    log:
        f"{REPORT_LOGS}/distance_plot-{{dataset}}.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("distance_plot"),
    script:
        "../scripts/launch.py"


rule datasets_table:
    input:
        cached(graph.job.path for graph in plan.graphs.values()),
    output:
        tables=report(outputs.table("datasets"), category="Tables"),
        stamp=reports.stamp("datasets_table"),
    log:
        f"{REPORT_LOGS}/datasets_table.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("datasets_table"),
    script:
        "../scripts/launch.py"


rule page:
    input:
        outputs.frames,
        reports.exhibits,
        cached(job.path for job in plan.pictures),
    output:
        files=outputs.page,
        data=directory(outputs.page_data),
        stamp=reports.stamp("page"),
    log:
        f"{REPORT_LOGS}/page.log",
    localrule: True
    conda:
        ENV
    params:
        spec=lambda wildcards: reports.spec("page"),
    script:
        "../scripts/launch.py"


rule tidy:
    input:
        outputs.page,
    output:
        temp(TIDIED),
    log:
        f"{REPORT_LOGS}/tidy.log",
    localrule: True
    conda:
        ENV
    params:
        spec=json.dumps({"script": "tidy", "leftovers": reports.leftovers}),
    script:
        "../scripts/launch.py"
