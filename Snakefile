# evengraph: graph → split → [repair] → embed → [adjust] → predict → measure → report.

from snakemake.utils import min_version

min_version("9.20")

DEFAULT = "config/config.yaml"


# The quick study's settings must not leak into a user's own config.
if not workflow.config_settings.configfiles:

    configfile: DEFAULT if Path(DEFAULT).exists() else workflow.source_path(DEFAULT)


include: "workflow/rules/plan.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/stages.smk"
include: "workflow/rules/survey.smk"
include: "workflow/rules/published.smk"
include: "workflow/rules/attributes.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/compare.smk"


rule all:
    default_target: True
    input:
        plan.measure_paths,
        outputs.frames,
        reports.exhibits,
        reports.stamps,
        outputs.page,
        outputs.page_data,
        TIDIED if reports.leftovers else [],
