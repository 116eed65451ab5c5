"""DeBayes: train CNE against a prior that knows the groups, then predict with one that doesn't."""

from evengraph.methods.declaration import Base, Method, Protects, Supports, Surveyed
from evengraph.methods.fitted import Fitted
from evengraph.methods.parts.params import CneParams
from evengraph.methods.view import View


def fit(view: View, params: CneParams, seed: int) -> Fitted:
    from evengraph.methods.parts.conditional import train_conditional
    from evengraph.methods.parts.maxent_prior import group_prior

    return train_conditional(view, params, seed, group_prior(view.graph, view.groups.strata))


DEBAYES = Method(
    id="debayes",
    title="DeBayes",
    kind="fair",
    citation="Buyl and De Bie, ICML 2020",
    params=CneParams,
    fit=fit,
    supports=Supports(bipartite=True),
    protects=Protects(many_groups=True, several=True, missing="They form one more group."),
    surveyed=Surveyed("DeBayes", "Conditional embedding, group prior", ("group", "representation")),
    base=Base("cne"),
)
