# evengraph: graph → split → [repair] → embed → [adjust] → predict → measure → report.

from snakemake.utils import min_version

from evengraph.study import interpreter
from evengraph.study.batch import IN_BATCHES, Batches

min_version("9.27.2")
interpreter.allow_spaces_in_its_path()

DEFAULT = "config/config.yaml"


# The quick study's settings must not leak into a user's own config.
if not workflow.config_settings.configfiles:

    configfile: DEFAULT if Path(DEFAULT).exists() else workflow.source_path(DEFAULT)


# A cluster's node runs one stored batch, and plans nothing.
if workflow.remote_exec and IN_BATCHES in os.environ:
    batches = Batches()

    include: "workflow/rules/batches.smk"

else:

    include: "workflow/rules/plan.smk"
    include: "workflow/rules/data.smk"
    include: f"workflow/rules/{'batches' if batching else 'stages'}.smk"
    include: "workflow/rules/survey.smk"
    include: "workflow/rules/published.smk"
    include: "workflow/rules/attributes.smk"
    include: "workflow/rules/report.smk"
    include: "workflow/rules/compare.smk"

    rule all:
        default_target: True
        input:
            cached(plan.measure_paths),
            outputs.frames,
            reports.exhibits,
            reports.stamps,
            outputs.page,
            outputs.page_data,
            TIDIED if reports.leftovers else [],
