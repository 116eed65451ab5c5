from evengraph.arrays import Ints
from evengraph.methods.fitted import Fitted
from evengraph.tasks.cluster.hold_out import Reference
from evengraph.tasks.cluster.k_means import k_means


def predict(fitted: Fitted, reference: Reference) -> Ints:
    return k_means(fitted.vectors(), reference.clusters, reference.seed)
