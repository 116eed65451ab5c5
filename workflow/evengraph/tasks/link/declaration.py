"""Link prediction: its options, and the graphs and methods that they rule out."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from evengraph.config_types import Choices, Share, one_of, shares_of
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.methods.declaration import Method
from evengraph.settings import Settings
from evengraph.tasks.declaration import StageSettings, Task
from evengraph.tasks.split_file import EdgeSplitFile, read_by
from evengraph.traits import Traits

SAMPLERS = ("uniform", "degree", "hard", "matched")
SCORERS = ("own", "hadamard", "squared-difference")
TREES = ("random-tree", "depth-first-tree")
FEWEST_TEST_EDGES = 2

Sampler = Annotated[str, one_of("sampler", SAMPLERS)]
ShareOrNone = Annotated[float, Field(ge=0, lt=1)]


def _rule_or_probability(value: Any) -> Any:
    if value != "validation" and not (isinstance(value, float) and 0 < value < 1):
        raise ValueError(f"Give `validation`, or a probability between 0 and 1, not {value!r}.")
    return value


class EdgeSplit(Settings):
    edge_split: Annotated[
        tuple[Share, ShareOrNone, ShareOrNone, Share],
        shares_of("embedder", "classifier", "validation", "test"),
    ] = (0.7, 0.1, 0.1, 0.1)


class LinkOptions(EdgeSplit):
    keep_connected: Annotated[str, BeforeValidator(str), one_of("tree", TREES)] | None = None
    edge_split_from: EdgeSplitFile | None = None
    samplers: Choices[Sampler] = list(SAMPLERS)
    classifier_sampler: Sampler = "uniform"
    link_scorer: Annotated[str, one_of("scorer", SCORERS)] = "own"
    threshold: Annotated[Literal["validation"] | float, BeforeValidator(_rule_or_probability)] = (
        "validation"
    )


def _stages(options: LinkOptions, protect: tuple[str, ...]) -> StageSettings:
    given = read_by("evengraph.tasks.link.given", options.edge_split_from)
    shares = {"shares": options.edge_split} | given
    negatives = {
        "samplers": sorted(options.samplers),
        "classifier_sampler": options.classifier_sampler,
        "protect": protect,
    }
    probability = None if options.threshold == "validation" else options.threshold
    return {
        "split": shares if given else shares | {"tree": options.keep_connected},
        "hold_out": shares | negatives,
        "predict": {"scoring": options.link_scorer, "probability": probability},
    }


def _obstacle(options: LinkOptions, traits: Traits, graph: Graph | None) -> str | None:
    _refuse_what_does_not_apply(options, traits)
    parts = [share for share in options.edge_split if share]
    if traits.edges * min(parts) < FEWEST_TEST_EDGES:
        count = {2: "two", 3: "three", 4: "four"}[len(parts)]
        return f"{traits.edges} edges are too few to split into {count} parts"
    if graph is None:
        return None
    linked = graph.links.nnz // 2
    with_negatives = 1 - options.edge_split[0] if options.edge_split[1] else 1
    # In a directed graph the held-out pairs may all hold two arcs, each of which needs a non-edge.
    held_out = min(graph.n_edges, with_negatives * linked * (1 + graph.directed))
    if graph.n_pairs - linked < held_out + 1:
        return "too few pairs are not edges: drop the weakest edges from the file"
    return None


def _refuse_what_does_not_apply(options: LinkOptions, traits: Traits) -> None:
    if options.threshold == "validation" and not options.edge_split[2]:
        raise InputError(
            "edge_split leaves no validation edges to set the threshold by. "
            "Give them a share, or set a probability, as in `threshold: 0.5`."
        )
    if options.keep_connected and options.edge_split_from:
        raise InputError("keep_connected can't move the edges that edge_split_from has placed.")
    has_groups = any(attribute.groups for attribute in traits.attributes.values())
    if options.classifier_sampler == "matched" and not has_groups:
        raise InputError("classifier_sampler is matched, but no attribute has groups to match.")
    kept = round(options.edge_split[0] * traits.edges)
    if options.keep_connected and kept < traits.nodes - 1:
        raise InputError(
            f"keep_connected may need {traits.nodes - 1:,} edges, "
            f"and edge_split leaves the embedder {kept:,}."
        )


def _objection(options: LinkOptions, method: Method[Any], params: Settings) -> str | None:
    if options.link_scorer != "own":
        lacking = f"{method.id} gives no vectors for `link_scorer: {options.link_scorer}`"
        return None if method.embeds(params) else lacking
    if options.threshold != "validation" and not method.supports.probabilities:
        return f"{method.id}'s scores are not probabilities, so a fixed threshold means nothing"
    return None


TASK = Task(
    id="link", options=LinkOptions, stages=_stages, obstacle=_obstacle, objection=_objection
)
