"""Choose the influencers: the medoids of the embedding, unless the method has its own order."""

import numpy as np

from evengraph.arrays import Ints
from evengraph.methods.fitted import Fitted
from evengraph.randomness import stream
from evengraph.tasks.influence.declaration import FirstMedoids
from evengraph.tasks.influence.hold_out import Campaign
from evengraph.tasks.influence.medoids import k_medoids, most_central, spread_out


def predict(fitted: Fitted, campaign: Campaign, first_medoids: FirstMedoids = "central") -> Ints:
    candidates, count = campaign.candidates, len(campaign.greedy)
    if fitted.node_values is not None:
        return candidates[np.argsort(-fitted.node_values[candidates], kind="stable")[:count]]
    points = fitted.vectors()[candidates]
    # Distances come from dot products, in which a large common offset would drown them.
    points -= points.mean(axis=0)
    if first_medoids == "central":
        first = most_central(points, count)
    else:
        first = spread_out(points, count, stream(campaign.seed, "first medoids"))
    return candidates[k_medoids(points, first)]
