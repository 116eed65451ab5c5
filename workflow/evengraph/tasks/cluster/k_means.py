from sklearn.cluster import KMeans

from evengraph.arrays import Floats, Ints
from evengraph.randomness import library_seed


def k_means(vectors: Floats, clusters: int, seed: int) -> Ints:
    """The tightest of ten starts."""
    return KMeans(clusters, n_init=10, random_state=library_seed(seed, "k-means")).fit_predict(
        vectors
    )
