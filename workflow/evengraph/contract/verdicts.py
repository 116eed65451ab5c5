"""Run the contract on everything that a plug-in file declares."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from evengraph.contract.checks import Check, Doubt
from evengraph.contract.methods import method_checks
from evengraph.contract.others import dataset_checks, measure_checks
from evengraph.datasets.declaration import Dataset
from evengraph.discovery import blaming
from evengraph.errors import EvengraphError
from evengraph.metrics.declaration import Measure
from evengraph.plugins import with_plugins
from evengraph.study.chains import Step
from evengraph.study.graphs import builtin_datasets
from evengraph.study.outside import study_methods


@dataclass(frozen=True)
class Verdict:
    subject: str
    rule: str
    status: Literal["ok", "doubt", "failed"]
    detail: str


def check_plugin(file: str) -> Iterator[Verdict]:
    """One verdict for each rule. A file that can't be loaded raises an InputError."""
    methods, measures = study_methods([file]), with_plugins({}, Measure, [file])
    datasets = with_plugins(builtin_datasets(), Dataset, [file])
    for name, method in methods.items():
        if method.source == file:
            step = Step(method.value, file, method.value.params())
            yield from verdicts(name, method_checks(step))
    for name, dataset in datasets.items():
        if dataset.source == file:
            yield from verdicts(name, dataset_checks(dataset.value))
    for name, measure in measures.items():
        if measure.source == file:
            yield from verdicts(name, measure_checks(measure.value))


def verdicts(subject: str, checks: Iterable[Check]) -> Iterator[Verdict]:
    by_rule: dict[str, list[Check]] = {}
    with blaming():
        for check in checks:
            by_rule.setdefault(check.rule, []).append(check)
    for rule, cases in by_rule.items():
        errors = [(check.case, error) for check in cases if (error := _error_of(check))]
        if not errors:
            yield Verdict(subject, rule, "ok", f"{len(cases)} case{'s' * (len(cases) > 1)}")
            continue
        case, error = min(errors, key=lambda found: isinstance(found[1], Doubt))
        cause = error if isinstance(error, EvengraphError) else f"{type(error).__name__}: {error}"
        detail = f"{len(errors)} of {len(cases)}, as in [{case}]: {cause}"
        yield Verdict(subject, rule, "doubt" if isinstance(error, Doubt) else "failed", detail)


def _error_of(check: Check) -> Exception | None:
    try:
        with blaming():
            check.run()
    except Exception as error:
        return error
    return None
