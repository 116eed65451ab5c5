"""The few measures that tables and plots show, out of the many that are stored."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd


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


@dataclass(frozen=True)
class TaskHeadlines:
    title: str
    utility: list[Headline]
    """The first that is defined is plotted."""
    tabulated: list[Headline]
    plotted: list[Headline]
    remark: str = ""


def _by_pair_type(metric: str, short: str, title: str) -> Headline:
    fallback = Headline(f"{metric}_pair_type", short, f"{title} by pair type", "↓")
    return Headline(metric, short, title, "↓", fallback)


AUC = Headline("auc", "AUC", "Area under the ROC curve", "↑")
POSITIVE_RATE = Headline("positive_rate", "Pos.", "Positive rate", "")
IMPACT = Headline("disparate_impact", "DI", "Disparate impact", "→ 1")
PARITY = _by_pair_type("statistical_parity", "SP", "Statistical parity gap")
OPPORTUNITY = _by_pair_type("equal_opportunity", "EO", "Equal opportunity gap")
LEAKAGE = [
    Headline("representation_bias", "RB", "Representation bias, linear attacker", "→ 0.5"),
    Headline("representation_bias_nonlinear", "RB-nl", "The same, non-linear attacker", "→ 0.5"),
]
LEAKAGE_DISTANCE = Headline("representation_bias_distance", "", "|Representation bias − 0.5|", "↓")
CONTINUOUS = [
    Headline("distance_correlation_scores", "dCor(s)", "Distance correlation of scores", "↓"),
    Headline("distance_correlation", "dCor(z)", "Distance correlation of vectors", "↓"),
]
COUNTERFACTUAL = Headline("counterfactual_unfairness", "CF", "Counterfactual unfairness", "↓")
INFORM = Headline("inform_bias_relative", "IB", "Relative InFoRM bias", "↓")
REDUCTION = Headline("inform_bias_reduction", "Red.", "Reduction of the InFoRM bias", "↑")
MIXING = Headline("attribute_nmi", "NMI(s)", "NMI of clusters and groups", "↓")
BALANCE = Headline("balance_proportional", "Bal.(p)", "Proportional balance of clusters", "↑")
SPREAD_GAP = Headline("spread_gap", "Gap", "Gap in the share reached", "↓")
SPREAD_RATIO = Headline("spread_ratio", "Ratio", "Least over most reached group", "→ 1")
ATTACK = Headline("attack_success", "Success", "Share of pushed items in the target's list", "↓")
WORST_PARITY = Headline("statistical_parity", "SP", "Parity gap at the worst threshold", "↓")
RESIDUAL_GAP = Headline("residual_gap", "Res.", "Gap in mean signed error", "↓")
RMSE_GAP = Headline("rmse_gap", "Err.", "Gap in RMSE", "↓")
MRR_GAP = Headline("mrr_gap", "Gap", "Gap in MRR between groups", "↓")
WITHOUT_ATTRIBUTE = [INFORM, Headline("consistency", "Cons.", "Consistency", "↑")]

TASKS = {
    "link": TaskHeadlines(
        "Link prediction",
        [AUC, Headline("ap", "AP", "Average precision", "↑"), POSITIVE_RATE],
        [IMPACT, PARITY, OPPORTUNITY, *LEAKAGE, *CONTINUOUS],
        [PARITY, OPPORTUNITY, LEAKAGE_DISTANCE, *CONTINUOUS],
        "Test edges, each with one uniform non-edge.",
    ),
    "node": TaskHeadlines(
        "Node classification",
        [
            AUC,
            Headline("accuracy", "Acc.", "Accuracy", "↑"),
            Headline("f1", "F1", "F1", "↑"),
            POSITIVE_RATE,
        ],
        [IMPACT, PARITY, OPPORTUNITY, COUNTERFACTUAL, *LEAKAGE, *CONTINUOUS],
        [PARITY, OPPORTUNITY, LEAKAGE_DISTANCE, *CONTINUOUS],
    ),
    "rank": TaskHeadlines(
        "Ranking",
        [
            Headline("ndcg_at_50", "NDCG", "NDCG at 50", "↑"),
            Headline("precision_at_50", "Prec.", "Precision at 50", "↑"),
        ],
        [REDUCTION, INFORM, PARITY, *CONTINUOUS],
        [REDUCTION, INFORM, PARITY],
        "Utility is agreement with plain PageRank. SP is the gap in reaching the top tenth.",
    ),
    "cluster": TaskHeadlines(
        "Clustering",
        [
            Headline("modularity", "Q", "Modularity", "↑"),
            Headline("nmi", "NMI", "NMI with plain spectral clustering", "↑"),
        ],
        [
            BALANCE,
            Headline("balance", "Bal.", "Mean balance of clusters", "↑"),
            MIXING,
            INFORM,
            *LEAKAGE,
            *CONTINUOUS,
        ],
        [BALANCE, MIXING, INFORM, LEAKAGE_DISTANCE, *CONTINUOUS],
    ),
    "triple": TaskHeadlines(
        "Triple prediction",
        [
            Headline("mrr", "MRR", "Filtered MRR", "↑"),
            Headline("hits_at_10", "Hits", "Filtered hits at 10", "↑"),
        ],
        [MRR_GAP, *LEAKAGE, *CONTINUOUS],
        [MRR_GAP, LEAKAGE_DISTANCE, *CONTINUOUS],
    ),
    "regression": TaskHeadlines(
        "Node regression",
        [
            Headline("r2", "R²", "Share of variance explained", "↑"),
            Headline("rmse", "RMSE", "Root mean squared error", "↓"),
        ],
        [
            WORST_PARITY,
            Headline("prediction_gap", "Mean", "Gap in mean prediction", "↓"),
            RESIDUAL_GAP,
            RMSE_GAP,
            *LEAKAGE,
            *CONTINUOUS,
        ],
        [WORST_PARITY, RESIDUAL_GAP, RMSE_GAP, LEAKAGE_DISTANCE, *CONTINUOUS],
        "Gaps in means and errors are in standard deviations of the outcome.",
    ),
    "influence": TaskHeadlines(
        "Influence maximisation",
        [
            Headline("spread", "Spread", "Share of the nodes reached", "↑"),
            Headline("spread_relative", "Rel.", "Spread over that of the greedy choice", "↑"),
        ],
        [
            SPREAD_GAP,
            SPREAD_RATIO,
            Headline("spread_worst_group", "Worst", "Share of the least reached group", "↑"),
            *LEAKAGE,
            *CONTINUOUS,
        ],
        [SPREAD_GAP, SPREAD_RATIO, LEAKAGE_DISTANCE, *CONTINUOUS],
        "Cascades start at the embedding's medoids or, for degree, at the highest degrees.",
    ),
    "shilling": TaskHeadlines(
        "Shilling attack",
        [
            Headline("neighbour_recall", "Recall", "Lists that hold the most alike item", "↑"),
            Headline("mrr", "MRR", "Mean reciprocal rank of that item", "↑"),
        ],
        [ATTACK, Headline("pushed_rank", "Rank", "Median rank of the pushed items", "↑")],
        [ATTACK],
        "Fair methods protect each item's number of edges from known attackers.",
    ),
}


def available(headlines: Iterable[Headline], summary: pd.DataFrame) -> list[Headline]:
    defined = set(summary.loc[summary["mean"].notna(), "metric"])
    chosen = (h if h.metric in defined else h.otherwise for h in headlines)
    return [headline for headline in chosen if headline and headline.metric in defined]


def fairness(headlines: list[Headline], summary: pd.DataFrame) -> list[Headline]:
    """Those of the headlines that are defined or, if none is, the individual measures."""
    return available(headlines, summary) or available(WITHOUT_ATTRIBUTE, summary)
