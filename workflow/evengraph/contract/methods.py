"""What every method must do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, get_args, get_origin

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from evengraph.classifier import Logistic
from evengraph.columns import Categorical, Label, Outcome
from evengraph.contract.cells import Protect, can_run, capped, predict_steps, stage
from evengraph.contract.checks import Check, Doubt, quick_step, require
from evengraph.contract.graphs import AWKWARD, groups, random_graph, small_graph
from evengraph.datasets.builtin.erdos_renyi import ERDOS_RENYI
from evengraph.errors import InputError
from evengraph.graph import Graph
from evengraph.methods.declaration import ALL_TASKS
from evengraph.methods.registry import builtin_methods
from evengraph.methods.view import View
from evengraph.metrics.utility import auc
from evengraph.storage import fingerprint
from evengraph.study.chains import Step
from evengraph.study.in_process import fit_steps

CORE_TASKS = ("link", "node", "cluster", "rank", "triple")
"""The others ask nothing new of an embedder, so each is tried on one graph only."""
BLIND = ("constant", "random", "features")
"""The built-in methods that don't look at the edges."""
LONGER = {"epochs": 200, "steps": 1000, "samples": 200_000, "walks_per_node": 10}
ONE: Protect = ("s",)
Steps = Sequence[Step]


def method_checks(step: Step) -> Iterator[Check]:
    kind = step.method.kind
    if kind == "repair":
        chains = [[step, quick_step(base)] for base in ("deepwalk", "pagerank")]
    elif kind.startswith("post"):
        chains = [[quick_step(base), step] for base in ("svd", "pagerank")]
    else:
        chains = [[step]]
    yield Check.of(declaration_is_complete, step.method.id, step, chains)
    for steps in chains:
        yield from _chain_checks(steps)
    if len(chains) == 1:
        yield from _embedder_checks(step)


def _chain_checks(steps: Steps) -> Iterator[Check]:
    name, plain = "+".join(step.method.id for step in steps), random_graph()
    kinds = [(kind, random_graph(**options), ONE) for kind, options in AWKWARD.items()]
    for kind, graph, protect in [*kinds, ("several attributes", plain, ("s", "t"))]:
        for task in tasks_of(steps, graph, protect):
            case = f"{name}, {kind}, {task}"
            yield Check.of(
                runs_on_every_kind_of_graph_it_declares, case, steps, graph, task, protect
            )
    for task in tasks_of(steps, plain):
        yield Check.of(same_seed_gives_the_same_numbers, f"{name}, {task}", steps, plain, task)
    for task in (task for task in ALL_TASKS if task not in CORE_TASKS):
        if suited := [g for g in sample_graphs() if can_run(steps, g, task, ONE)]:
            yield Check.of(runs_in_further_tasks, f"{name}, {task}", steps, suited[0], task)
    if "link" in tasks_of(steps, plain):
        yield Check.of(runs_on_a_tiny_graph_in_pieces, name, steps)
        yield Check.of(finds_nothing_in_an_erdos_renyi_graph, name, steps)


def _embedder_checks(step: Step) -> Iterator[Check]:
    method, name, tasks = step.method, step.method.id, tasks_of([step], random_graph())
    if not tasks:
        return
    for key, value in _other_choices(step):
        chosen = replace(step, params=step.params.model_copy(update={key: value}))
        for task in tasks_of([chosen], random_graph())[:1]:
            case = f"{name}, {key}={value}"
            yield Check.of(every_choice_changes_the_result, case, step, task, key, value)
    if "link" in tasks:
        yield Check.of(a_block_of_scores_equals_its_pairs, name, step)
    for kind in AWKWARD if method.strength else ():
        yield Check.of(its_strength_matters, f"{name}, {kind}", step, kind)
    if method.kind != "control" and method.supports.embedding and tasks != ["rank"]:
        yield Check.of(rows_belong_to_their_nodes, name, step)
    for repair, declared in builtin_methods().items():
        if declared.value.kind == "repair":
            yield Check.of(any_repair_reaches_it, f"{repair}+{name}", quick_step(repair), step)


def _other_choices(step: Step) -> Iterator[tuple[str, object]]:
    """Every value of every parameter that offers a few."""
    for key, field in step.method.params.model_fields.items():
        few = field.annotation is bool or get_origin(field.annotation) is Literal
        if few and key != "device":
            values = get_args(field.annotation) or (True, False)
            yield from ((key, value) for value in values if value != getattr(step.params, key))


def sample_graphs() -> list[Graph]:
    """Every task can run on one of them."""
    outcome = Outcome(np.arange(60.0) % 7, "amount")
    return [replace(random_graph(bipartite=two), outcome=outcome) for two in (False, True)]


def tasks_of(steps: Steps, graph: Graph, protect: Protect = ONE) -> list[str]:
    return [task for task in CORE_TASKS if can_run(steps, graph, task, protect)]


def outputs(
    steps: Steps, graph: Graph, task: str, protect: Protect = ONE
) -> tuple[Any, NDArray[Any]]:
    """The embedding, or for want of one the predictions, and the predictions."""
    cell, _, predictions = predict_steps(steps, graph, task, protect)
    found = predictions.probabilities if task == "node" else predictions
    found = found.scores if task == "link" else found
    found = found["test"] if isinstance(found, dict) else found
    return found if cell.fitted.embedding is None else cell.fitted.embedding, found


def declaration_is_complete(step: Step, chains: list[Steps]) -> None:
    method, fields = step.method, step.method.params.model_fields
    require(method.strength in (None, *fields), "`strength` names no parameter.")
    runs = any(can_run(c, g, t, ONE) for c in chains for g in sample_graphs() for t in ALL_TASKS)
    require(runs, "It declines every sample graph, so nothing could be checked.")
    for key, field in fields.items():
        require(field.description, f"The parameter {key!r} has no description.", Doubt)
    require(method.kind == "control" or method.citation, "It has no citation.", Doubt)
    embeds = method.kind in ("fair", "plain") and method.supports.embedding
    needs_dim = embeds and method.supports.tasks != ("rank",)
    require(not needs_dim or "dim" in fields, "An embedder should take `dim`.", Doubt)


def runs_on_every_kind_of_graph_it_declares(
    steps: Steps, graph: Graph, task: str, protect: Protect
) -> None:
    predictions = outputs(steps, graph, task, protect)[1]
    require(np.isfinite(predictions).all(), "Some predictions are not finite.")
    varied = steps[0].method.id == "constant" or np.ptp(predictions, axis=0).all()
    require(varied, "Its predictions are all the same.", Doubt)


def same_seed_gives_the_same_numbers(steps: Steps, graph: Graph, task: str) -> None:
    first, second = (fingerprint(outputs(steps, graph, task)) for _ in range(2))
    require(first == second, "Two runs differ. Take all randomness from `stream(seed, purpose)`.")


def runs_in_further_tasks(steps: Steps, graph: Graph, task: str) -> None:
    cell, held_out, predictions = predict_steps(steps, graph, task, ONE)
    stage(task, "measure")(cell, held_out, predictions)


def runs_on_a_tiny_graph_in_pieces(steps: Steps) -> None:
    graph = small_graph([(0, 1), (1, 2), (0, 2), (3, 4), (5, 6), (5, 7)], "aabababba")
    graph = replace(graph, features=sparse.csr_array(random_graph().features)[:9])
    scorer = fit_steps(steps, View(graph, "link"), ONE)[1].scorer
    require(scorer is None or np.isfinite(scorer.score(graph.edges)).all(), "Scores aren't finite.")


def finds_nothing_in_an_erdos_renyi_graph(steps: Steps) -> None:
    graph = ERDOS_RENYI.read({}, ERDOS_RENYI.params(nodes=600, degree=20))
    _, held_out, predictions = predict_steps(steps, graph, "link", ("A",))
    found = auc(held_out.evaluated["test"].truth, predictions.scores["test"])
    # With 600 edges and non-edges, the standard error is 0.017.
    require(abs(found - 0.5) <= 0.06, f"Its AUC is {found:.3f} where edges are pure chance.")


def every_choice_changes_the_result(step: Step, task: str, key: str, value: object) -> None:
    graph = random_graph()
    if key == "balanced" and "node" in step.method.supports.tasks:
        graph, task = replace(graph, label=Label.from_classes("y", groups("aab" * 20), "a")), "node"
    if key == "scaling" and graph.features is not None:
        graph = replace(graph, features=sparse.hstack([graph.features, graph.features > 0], "csr"))
    if (own_task := {"head": "node", "penalty": "rank"}.get(key)) in step.method.supports.tasks:
        task = str(own_task)
    require(_changes(step, {key: value}, graph, task), "The result is the same.", Doubt)


def a_block_of_scores_equals_its_pairs(step: Step) -> None:
    scorer = predict_steps([step], random_graph(), "link", ONE)[2].scorer
    sources, targets = np.array([7, 0, 59]), np.arange(10, 30)
    pairs = np.column_stack([np.repeat(sources, 20), np.tile(targets, 3)])
    block = scorer.score_block(sources, slice(10, 30))
    equal = np.allclose(block.ravel(), scorer.score(pairs), rtol=1e-7, atol=1e-7)
    require(equal, "`score_block` and `score_pairs` disagree.")
    declared = scorer.logits == step.method.supports.probabilities
    require(declared, f"Its scores need `Supports(probabilities={scorer.logits})`.", Doubt)


def its_strength_matters(step: Step, kind: str) -> None:
    graph, off = random_graph(**AWKWARD[kind]), {str(step.method.strength): 0}
    # In cliques, neighbours are also similar.
    cliques = np.array([(u, v) for u in range(58) for v in range(u + 1, u // 6 * 6 + 6) if v < 59])
    if not graph.bipartite:
        added = sparse.csr_array((np.ones(len(cliques)), tuple(cliques.T)), shape=(60, 60))
        graph = graph.with_adjacency(graph.adjacency.maximum(added + added.T))
    for task in tasks_of([step], graph):
        require(_changes(step, off, graph, task), f"0 changes nothing in the {task} task.", Doubt)


def rows_belong_to_their_nodes(step: Step) -> None:
    """The blocks are interleaved in the graph's order, so rows in any other order lose them."""
    graph, blocks = random_graph(200), Categorical.of(str(node % 2) for node in range(200))
    label = Label.from_classes("y", blocks, "1")
    graph = replace(graph, attributes={"s": graph.attributes["t"]}, label=label)
    longer = step.with_params(capped(step.method, LONGER), step.method.id)
    vectors = fit_steps([longer], View(graph, step.method.supports.tasks[0]), ONE)[1].vectors()
    chances = Logistic().fit(vectors[:100], blocks.codes[:100]).predict_proba(vectors[100:])
    found = auc(blocks.codes[100:] == 1, chances[:, 1])
    problem = f"Its vectors tell two clear communities apart with an AUC of only {found:.2f}."
    require(found > 0.8, f"{problem} Is row i that of node i?", Doubt)


def any_repair_reaches_it(repair: Step, step: Step) -> None:
    graph = random_graph(n_groups=4)
    graph = replace(graph, attributes={"s": graph.attributes["t"]})
    task = tasks_of([step], graph)[0]
    plain, repaired = (fingerprint(outputs(s, graph, task)) for s in ([step], [repair, step]))
    if step.method.id in BLIND:
        require(plain == repaired, "It uses no edges, yet the repair changes its result.")
    else:
        require(plain != repaired, "The repair makes no difference to its result.", Doubt)


def _changes(step: Step, params: Mapping[str, object], graph: Graph, task: str) -> bool:
    try:
        changed = step.with_params(params, step.method.id)
    except InputError as error:
        raise Doubt(f"It refuses the setting. {error}") from None
    return not np.array_equal(*(outputs([each], graph, task)[0] for each in (step, changed)))
