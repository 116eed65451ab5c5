"""What runs on one dataset: the listed methods, their base models, and a sweep's trials."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from evengraph.errors import InputError, unknown
from evengraph.study.bases import base_of, pair_with_bases, with_bases
from evengraph.study.chains import Chain, Chains
from evengraph.study.design import Design
from evengraph.study.searches import Search, steps_with
from evengraph.study.sweep_keys import Rule

DEFAULT_TRIALS = 5
UNINFORMED = ("constant", "random")


class Lineup:
    def __init__(self, design: Design, known: Chains) -> None:
        self.design, self.sweep, self._known = design, design.sweep, known
        listed = [known.resolve(name) for name in design.methods]
        # The rule of a sweep measures the loss of utility from the base model.
        self.methods = with_bases(listed, known) if design.base_models or self.sweep else listed
        self._listed = {chain.name for chain in listed}
        self._searches = {
            chain.name: search for chain in self.methods if (search := self._search(chain))
        }

    @cached_property
    def budget(self) -> int:
        """Trials per method. By default as many as the largest grid has points."""
        grids = [search.grid_size for search in self._searches.values() if search.grid_size]
        return (self.sweep and self.sweep.trials) or max([2, *grids] if grids else [DEFAULT_TRIALS])

    @property
    def n_cells(self) -> int:
        """Counted without making the trials, of which there may be too many."""
        trials = [min(s.grid_size or self.budget, self.budget) for s in self._searches.values()]
        untuned = len(self.methods) - len(trials)
        return len(self.design.tasks) * len(self.design.seeds) * (sum(trials) + untuned)

    @cached_property
    def chains(self) -> list[Chain]:
        chains = []
        for method in self.methods:
            trials = list(self._trials.get(method.name, {"": method}).values())
            middle = trials[len(trials) // 2]
            chains += [replace(trial, pictured=trial is middle) for trial in trials]
        return chains

    def wanted(self, runnable: set[str]) -> set[str]:
        """The chains' names, without a base that was added only for methods that can't run."""
        method_of = {t.name: name for name, trials in self._trials.items() for t in trials.values()}
        running = {method_of.get(name, name) for name in runnable}
        bases, needed = pair_with_bases(self.methods, self._known), set(self._listed)
        for method in reversed(self.methods):  # An added base comes before its methods.
            if method.name in needed & running & bases.keys():
                needed.add(bases[method.name])
        return {c.name for c in self.chains if method_of.get(c.name, c.name) in needed}

    def roles(self) -> dict[str, Any]:
        """What the report must know besides the long tables: see `report.roles.Roles`."""
        methods = {chain.name: chain.embedder.method for chain in self.methods}
        return {
            "controls": [chain.name for chain in self.methods if chain.is_control],
            "uninformed": [name for name, method in methods.items() if method.id in UNINFORMED],
            "bases": pair_with_bases(self.methods, self._known),
            "trials": {
                trial.name: (name, text)
                for name, trials in self._trials.items()
                for text, trial in trials.items()
            },
            "rule": self.sweep.model_dump(include=set(Rule.model_fields)) if self.sweep else {},
            "compare_measures": self.design.compare_measures,
        }

    @cached_property
    def _trials(self) -> dict[str, dict[str, Chain]]:
        seed = self.sweep.seed if self.sweep else 0
        return {name: s.trials(self.budget, seed) for name, s in self._searches.items()}

    def _search(self, chain: Chain) -> Search | None:
        if self.sweep is None:
            return None
        if chain.is_control and chain.name not in self.sweep.search:
            return None
        is_base = chain.embedder.method.base is not None and base_of(chain, self._known) is None
        search = Search.of(chain, self.sweep, is_base=is_base)
        return search if search.axes else None


def plan_lineups(designs: Mapping[str, Design], known: Chains) -> dict[str, Lineup]:
    lineups = {dataset: Lineup(design, known) for dataset, design in designs.items()}
    chains = [chain for lineup in lineups.values() for chain in lineup.methods]
    for design in designs.values():
        if design.sweep:
            _check_search(design.sweep.search, chains)
            _check_validation(design)
    return lineups


def _check_validation(design: Design) -> None:
    for key in ("edge_split", "label_split"):
        *_, validation, _ = getattr(design, key)
        if validation == 0 and design.why_unused(key) is None:
            raise InputError(f"sweep: trials are chosen on validation data, and {key} has none.")


def _check_search(search: Mapping[str, Mapping[str, Any]], chains: list[Chain]) -> None:
    """A misspelt name would otherwise leave its search unused."""
    names = [chain.name for chain in chains]
    for name in search.keys() - {"*", *names}:
        raise InputError(f"sweep.search: {unknown('method', name, names)}")
    for key in search.get("*", {}):
        if not any(steps_with(chain, key) for chain in chains):
            choices = [p for c in chains for s in c.steps for p in s.method.params.model_fields]
            raise InputError(f"sweep.search.*: {unknown('parameter', key, choices)}")
