# Download, generate or read the graphs.

from evengraph.study.downloads import file_version


rule download:
    output:
        DOWNLOAD,
    log:
        DOWNLOAD_LOG,
    localrule: True
    conda:
        ENV
    params:
        spec=lambda wildcards: json.dumps(
            {"version": file_version(wildcards.file, ACCESS["mirror"])}
        ),
        # Taking `output` keeps this untracked: a file is the same wherever it came from.
        access=lambda wildcards, output: ACCESS,
    script:
        "../scripts/launch.py"


rule graph:
    input:
        # Not ancient(): if a download then ran again, Snakemake would skip every later job.
        lambda wildcards: plan.job("graph", wildcards.key).download_paths,
    output:
        CACHE.format(stage="graph", key="{key}"),
    log:
        LOG.format(stage="graph", key="{key}"),
    conda:
        ENV
    params:
        spec=lambda wildcards: plan.job("graph", wildcards.key).spec,
    script:
        "../scripts/launch.py"
