import pytest

from evengraph.errors import InputError
from evengraph.methods.registry import all_methods
from evengraph.study.bases import base_of, pair_with_bases, with_bases
from evengraph.study.chains import Chains
from evengraph.study.config import Variant

METHODS = all_methods()


def listed(*names, **variants):
    given = {name: Variant(base=base, params=params) for name, (base, params) in variants.items()}
    known = Chains(METHODS, given)
    return [known.resolve(name) for name in names], known


def completed(*names, **variants):
    chains, known = listed(*names, **variants)
    chains = with_bases(chains, known)
    return {chain.name: chain for chain in chains}, pair_with_bases(chains, known)


@pytest.mark.parametrize("name", [n for n, m in METHODS.items() if m.value.kind == "fair"])
def test_every_fair_embedder_has_a_base_that_has_none(name):
    chains, pairs = completed(name)
    base, fair = chains
    assert (fair, pairs) == (name, {name: base})


@pytest.mark.parametrize("method", [m.value for m in METHODS.values() if m.value.strength])
def test_both_ends_of_a_strengths_span_are_valid(method):
    span = method.strength_span
    assert span.low < span.high
    for end in (span.low, span.high):
        method.params.parse({method.strength: end}, method.id)


def test_bases_are_added_once_and_before_their_first_method():
    chains, pairs = completed(
        "random", "fairwalk", "fairot+node2vec", "eo", "fipr", "fairdrop+uge", "debayes", "cne",
        eo=("fipr", {"criterion": "opportunity"}),
    )  # fmt: skip
    assert " ".join(chains) == (
        "random node2vec fairwalk fairot+node2vec fipr-base eo fipr "
        "uge-base uge fairdrop+uge debayes cne"
    )
    assert pairs == {
        **dict.fromkeys(["fairwalk", "fairot+node2vec"], "node2vec"),
        **dict.fromkeys(["eo", "fipr"], "fipr-base"),
        **{"fairdrop+uge": "uge", "uge": "uge-base", "debayes": "cne"},
    }


def test_a_base_inherits_the_shared_parameters():
    chains, pairs = completed("small", "node2vec", small=("crosswalk", {"dim": 8, "alpha": 0.9}))
    assert pairs == {"small": "small-base"}
    step = chains["small-base"].embedder
    assert (step.method.id, step.params.dim) == ("node2vec", 8)
    (nifty,), known = listed("n", n=("nifty", {"encoder": "sage", "balanced": True}))
    step = base_of(nifty, known)
    assert (step.method.id, step.params.use_attribute, step.params.balanced) == ("sage", True, True)


def test_a_base_is_known_by_its_parameters_and_not_by_its_name():
    variants = {"off": ("cfc", {"gamma": 0}), "cfc-base": ("cfc", {"gamma": 0, "dim": 4})}
    assert pair_with_bases(*listed("cfc", "cfc-base", "off", **variants)) == {"cfc": "off"}
    assert pair_with_bases(*listed("cfc", "cfc-base", **variants)) == {}
    assert completed("cfc", **variants)[1] == {"cfc": "off"}
    with pytest.raises(InputError, match="'cfc-base' is not the base model of cfc"):
        completed("cfc", **{"cfc-base": variants["cfc-base"]})


def test_a_fair_chain_on_a_control_is_no_control():
    chains, _ = listed("features", "features+leace", "fairdrop+degree", "svd")
    assert [chain.is_control for chain in chains] == [True, False, False, False]
