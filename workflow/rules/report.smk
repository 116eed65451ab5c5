# The study's tables, plots and page.


rule collect:
    input:
        plan.measure_paths,
    output:
        outputs.frames,
    log:
        f"{REPORT_LOGS}/collect.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.spec("collect", cells=[cell.record() for cell in plan.cells]),
    script:
        "../scripts/collect.py"


rule summarise:
    input:
        outputs.frames,
    output:
        outputs.table("results-{dataset}"),
        outputs.figure("tradeoff-{dataset}"),
    log:
        f"{REPORT_LOGS}/summarise-{{dataset}}.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.spec("summarise", **plan.summary_settings(wildcards.dataset)),
    script:
        "../scripts/summarise.py"


rule datasets_table:
    input:
        plan.graph_paths.values(),
    output:
        outputs.table("datasets"),
    log:
        f"{REPORT_LOGS}/datasets.log",
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.spec("datasets_table", graphs=list(plan.graph_paths.items())),
    script:
        "../scripts/datasets_table.py"


rule page:
    input:
        outputs.frames,
        plan.exhibits,
    output:
        outputs.page,
    log:
        f"{REPORT_LOGS}/page.log",
    localrule: True
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.spec("page", **plan.page_settings()),
    script:
        "../scripts/page.py"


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
        spec=lambda wildcards: plan.spec("tidy", leftovers=plan.leftovers),
    script:
        "../scripts/tidy.py"
