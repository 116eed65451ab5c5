# Fetch the data files, on the machine that Snakemake runs on.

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
            {"script": "download", "version": file_version(wildcards.file, ACCESS["mirror"])}
        ),
        # Taking `output` keeps this untracked: a file is the same wherever it came from.
        access=lambda wildcards, output: ACCESS,
    script:
        "../scripts/launch.py"
