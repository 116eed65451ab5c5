"""Long tables written by hand, for the tests of the report."""

import pandas as pd

from evengraph.report.frames import COLUMNS
from evengraph.report.results import Results
from evengraph.report.roles import Roles

OF_ATTRIBUTE = ("statistical_parity", "equal_opportunity", "representation_bias")


def results_of(methods, dataset="d", task="link", attribute="s", **roles):
    """`methods` gives each method's values, by metric, as a list over the seeds."""
    rows = [
        (dataset, task, method, seed, attribute if name.startswith(OF_ATTRIBUTE) else None, name, v)
        for method, own in methods.items()
        for name, values in own.items()
        for seed, v in enumerate(values)
    ]
    return results_from([(*row, None) for row in rows], **roles)


def results_from(rows, **roles):
    columns = COLUMNS["metrics"]
    metrics = pd.DataFrame(rows, columns=list(columns)).astype(columns)
    return Results(rows[0][0], metrics, metrics, Roles(**{"protect": ["s"]} | roles))


def contest_of(methods, **options):
    return results_of(methods, **options).main_contests[0]


def scores(auc, parity, **more):
    return {"auc": auc, "statistical_parity": parity, **more}
