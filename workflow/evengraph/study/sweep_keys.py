"""The config keys that say how a study tunes and compares its methods."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from evengraph.config_types import Entries, one_of
from evengraph.settings import Settings

UTILITIES = ("auc", "ap", "accuracy", "f1", "f1_macro", "mrr", "hits_at_10", "r2")
GAPS = (
    *(
        f"{gap}{grouping}"
        for gap in ("statistical_parity", "equal_opportunity", "equalised_odds")
        for grouping in ("", "_pair_type", "_end_group")
    ),
    "statistical_parity_mean_score",
    "equal_opportunity_mean_score",
    "distance_correlation_scores",
    "mrr_gap",
    "prediction_gap",
    "residual_gap",
    "rmse_gap",
)
"""Only measures that have a validation part. Representation bias, for one, has none."""


class Rule(Settings):
    """How one trial is chosen."""

    choose: Literal["fairest", "most-accurate"] = "fairest"
    loss: float = Field(0.05, ge=0, le=1)
    """For `fairest`: the utility that may be lost against the base model's best trial."""
    gap: float = Field(1.0, ge=0, le=1)
    """The widest gap that is acceptable."""
    utility: Annotated[str, one_of("validation measure", UTILITIES)] | None = None
    fairness: Annotated[str, one_of("validation measure", GAPS)] | None = None


class Range(Settings):
    low: float
    high: float
    log: bool = False

    @model_validator(mode="after")
    def _check_ends(self) -> Self:
        if self.low >= self.high:
            raise ValueError("low must be less than high.")
        if self.log and self.low <= 0:
            raise ValueError("On a log scale, low must be above 0.")
        return self


class Sweep(Rule):
    trials: Annotated[int, Field(ge=2, strict=True)] | None = None
    search: dict[str, Entries] = {}
    """By method, with `*` for all: each parameter's list of values, or its Range."""
    seed: int = Field(0, ge=0)


def _on_or_off(given: Any) -> Any:
    return ({} if given else None) if isinstance(given, bool) else given


class SweepKeys(Settings):
    base_models: bool = False
    sweep: Annotated[Sweep | None, BeforeValidator(_on_or_off)] = None
    compare_measures: bool = False
