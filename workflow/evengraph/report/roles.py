"""All that the report must know of a dataset's methods besides the long tables."""

from evengraph.settings import Settings
from evengraph.study.sweep_keys import Rule


class Roles(Settings):
    graph: str = ""
    """The dataset that this one is a variant of, or its own id."""
    protect: list[str] = []
    controls: list[str] = []
    uninformed: list[str] = []
    """The controls that never look at the data."""
    bases: dict[str, str] = {}
    """Each method's base model, where that is in the study."""
    trials: dict[str, tuple[str, str]] = {}
    """By a trial's name: its method, and its settings in words."""
    rule: Rule = Rule()
    plugin_measures: dict[str, tuple[str, str]] = {}
    """By id: the title, and whether `higher` or `lower` is better."""
    compare_measures: bool = False

    def method_of(self, name: str) -> str:
        return self.trials[name][0] if name in self.trials else name
