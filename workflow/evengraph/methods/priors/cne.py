"""CNE: an embedding whose distances hold only what the degrees don't explain."""

from evengraph.methods.declaration import Method, Supports
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import CneParams
from evengraph.methods.view import View


def fit(view: View, params: CneParams, seed: int) -> Fitted:
    from evengraph.methods.parts.conditional import train_conditional

    return train_conditional(view, params, seed, prior=None)


CNE = Method(
    id="cne",
    title="CNE",
    kind="plain",
    citation="Kang, Lijffijt and De Bie, ICLR 2019",
    params=CneParams,
    fit=fit,
    supports=Supports(bipartite=True),
)
