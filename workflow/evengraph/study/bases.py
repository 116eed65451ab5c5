"""Each fair method's own base model, which its gains and costs are measured against."""

from collections.abc import Iterable, Iterator

from evengraph.errors import InputError
from evengraph.study.chains import Chain, Chains, Step


def base_of(chain: Chain, known: Chains) -> Step | None:
    """None for a plain method, a control, or a fair method that is switched off already."""
    if chain.repair or chain.post:
        return chain.embedder
    method, params = chain.embedder.method, chain.embedder.params
    base = method.base(params) if callable(method.base) else method.base
    if base is None:
        return None
    plain = known.resolve(base.method or method.id).embedder
    shared = {
        key: value
        for key, value in params.model_dump().items()
        if key in plain.method.params.model_fields and key not in base.idle
    }
    step = plain.with_params(shared | dict(base.params), f"the base model of {chain.name}")
    return None if step.identity == chain.embedder.identity else step


def pair_with_bases(chains: list[Chain], known: Chains) -> dict[str, str]:
    """For each method whose base is among `chains`, under whatever name, that name."""
    names = {chain.identity: chain.name for chain in reversed(chains)}
    bases = {chain.name: base_of(chain, known) for chain in chains}
    return {
        name: names[(base.identity,)]
        for name, base in bases.items()
        if base and (base.identity,) in names
    }


def with_bases(chains: list[Chain], known: Chains) -> list[Chain]:
    """Put each base that is not listed before the first method that needs it."""
    present = {chain.identity for chain in chains}

    def completed(chain: Chain) -> Iterator[Chain]:
        base = base_of(chain, known)
        if base and (base.identity,) not in present:
            present.add((base.identity,))
            yield from completed(Chain(_name(base, chain, known), None, base, None))
        yield chain

    return [each for chain in chains for each in completed(chain)]


def _name(base: Step, chain: Chain, known: Chains) -> str:
    if named := _first_equal(base, [base.method.id, *known.variants], known):
        return named
    stem = chain.embedder.method.id
    usual = base_of(known.resolve(stem), known)
    if usual is None or usual.identity != base.identity:
        stem = chain.name.replace("+", "-")
    if (name := f"{stem}-base") in known.variants:
        raise InputError(
            f"base_models: the variant {name!r} is not the base model of {chain.name}, "
            "which needs that name. Rename the variant."
        )
    return name


def _first_equal(step: Step, names: Iterable[str], known: Chains) -> str | None:
    return next((n for n in names if [s.identity for s in known.steps(n)] == [step.identity]), None)
