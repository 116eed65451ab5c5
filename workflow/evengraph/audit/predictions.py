"""What the audits of ready-made pairs and classes share."""

from evengraph.arrays import Bools, Floats
from evengraph.audit.sheet import AuditSheet
from evengraph.metrics import utility
from evengraph.metrics.bootstrap import percentile_interval

NO_TRUTH = "no true labels were given"


def measure_auc(sheet: AuditSheet, truth: Bools | None, scores: Floats | None) -> None:
    if truth is None or not len(truth):
        sheet.add_undefined("auc", NO_TRUTH)
    elif scores is None:
        sheet.add_undefined("auc", "it needs the scores of one favourable class")
    elif sheet.add("auc", utility.auc, truth, scores) is not None:
        draws = sheet.bootstrap().of(
            lambda rows: utility.auc(truth[rows], scores[rows]), truth.astype(int)
        )
        sheet.bound("auc", percentile_interval(draws))
