"""The few measures that tables and plots show, out of the many that are stored."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

TASK_TITLES = {"link": "Link prediction", "node": "Node classification"}


@dataclass(frozen=True)
class Headline:
    metric: str
    short: str
    title: str
    ideal: str
    """↑, ↓, or → and the ideal value."""
    otherwise: "Headline | None" = None
    """Shown where this measure is undefined for every method."""

    @property
    def header(self) -> str:
        return f"{self.short} {self.ideal}".strip()


AUC = Headline("auc", "AUC", "Area under the ROC curve", "↑")
UTILITY = {
    "link": [AUC, Headline("ap", "AP", "Average precision", "↑")],
    "node": [AUC, Headline("accuracy", "Acc.", "Accuracy", "↑"), Headline("f1", "F1", "F1", "↑")],
}
POSITIVE_RATE = Headline("positive_rate", "Pos.", "Positive rate", "")
PARITY = Headline(
    "statistical_parity",
    "SP",
    "Statistical parity gap",
    "↓",
    Headline("statistical_parity_pair_type", "SP", "Statistical parity gap by pair type", "↓"),
)
OPPORTUNITY = Headline(
    "equal_opportunity",
    "EO",
    "Equal opportunity gap",
    "↓",
    Headline("equal_opportunity_pair_type", "EO", "Equal opportunity gap by pair type", "↓"),
)
CONTINUOUS = [
    Headline("distance_correlation_scores", "dCor(s)", "Distance correlation of scores", "↓"),
    Headline("distance_correlation", "dCor(z)", "Distance correlation of vectors", "↓"),
]
INDIVIDUAL = [
    Headline("individual_bias_relative", "IB", "Relative individual bias", "↓"),
    Headline("consistency", "Cons.", "Consistency", "↑"),
]
TABULATED = [
    Headline("disparate_impact", "DI", "Disparate impact", "→ 1"),
    PARITY,
    OPPORTUNITY,
    Headline("representation_bias", "RB", "Representation bias, linear attacker", "→ 0.5"),
    Headline("representation_bias_nonlinear", "RB-nl", "The same, non-linear attacker", "→ 0.5"),
    *CONTINUOUS,
]
PLOTTED = [
    PARITY,
    OPPORTUNITY,
    Headline("representation_bias_distance", "", "|Representation bias − 0.5|", "↓"),
    *CONTINUOUS,
]


def available(headlines: Iterable[Headline], summary: pd.DataFrame) -> list[Headline]:
    defined = set(summary.loc[summary["mean"].notna(), "metric"])
    chosen = (h if h.metric in defined else h.otherwise for h in headlines)
    return [headline for headline in chosen if headline and headline.metric in defined]
