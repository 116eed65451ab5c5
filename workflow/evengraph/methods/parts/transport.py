"""Optimal transport between sets of sparse rows."""

import os
import warnings
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from evengraph.arrays import Floats
from evengraph.errors import FitError

# POT would otherwise import every array library that is installed, at seconds per job.
for backend in ("PYTORCH", "JAX", "CUPY", "TENSORFLOW"):
    os.environ.setdefault(f"POT_BACKEND_DISABLE_{backend}", "1")

import ot  # noqa: E402

PIVOTS_PER_POINT = 2_000
COST_BITS = 30
OPTIMAL = 1
BARYCENTRE_ROUNDS = 100
BARYCENTRE_TOLERANCE = 1e-4
"""Every round gives the groups one mean row. Later ones only shave the cost of the move."""


@dataclass(frozen=True, eq=False)
class Cloud:
    """Points, one per row, with masses that sum to 1."""

    points: sparse.csr_array
    masses: Floats


def squared_distances(first: Cloud, second: Cloud) -> Floats:
    distances = (first.points @ second.points.T).toarray()
    distances *= -2
    distances += first.points.power(2).sum(axis=1)[:, None]
    distances += second.points.power(2).sum(axis=1)
    return np.maximum(distances, 0, out=distances)


def exact_plan(first: Cloud, second: Cloud, cost: Floats) -> sparse.csr_array:
    """Solve min ⟨plan, cost⟩ with the clouds' masses as marginals, or fail: POT only warns."""
    # On whole numbers from 0 up the solver's sums are exact. On fractions, rounding tells tied
    # costs apart now one way and now the other, and it can cycle for ever.
    scaled = np.ldexp(cost - cost.min(), COST_BITS - np.frexp(np.ptp(cost))[1], order="C").round()
    pivots = PIVOTS_PER_POINT * sum(cost.shape)
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        plan, log = ot.emd(first.masses, second.masses, scaled, pivots, log=True)
    error = abs(plan.sum(axis=1) - first.masses).sum() + abs(plan.sum(axis=0) - second.masses).sum()
    if log["result_code"] != OPTIMAL or error > 1e-8:
        reason = log["warning"] or "the plan loses mass"
        raise FitError(f"The transport solver found no optimal plan: {reason}.")
    plan[plan < 1e-14] = 0  # Rounding dust would become edges.
    return sparse.csr_array(plan)


def image(plan: sparse.sparray, points: sparse.csr_array) -> sparse.csr_array:
    """For each row of the plan, the mean of the points that its mass is sent to."""
    return sparse.csr_array(sparse.diags_array(1 / plan.sum(axis=1)) @ plan @ points)


def barycentre(clouds: list[Cloud], shares: Floats) -> tuple[Cloud, list[sparse.csr_array]]:
    """Find points that minimise Σ_k shares[k] · OT(points, clouds[k]) under squared distance.

    Starts from the clouds' own points and finds a local optimum. Also returns the plan to each.
    """
    masses = np.concatenate([share * c.masses for share, c in zip(shares, clouds, strict=True)])
    centre = Cloud(sparse.vstack([cloud.points for cloud in clouds], format="csr"), masses)
    previous = np.inf
    for _ in range(BARYCENTRE_ROUNDS):
        plans, total, points = [], 0.0, sparse.csr_array(centre.points.shape)
        for share, cloud in zip(shares, clouds, strict=True):
            cost = squared_distances(centre, cloud)
            plans.append(exact_plan(centre, cloud, cost))
            total += share * plans[-1].multiply(cost).sum()
            points += share * image(plans[-1], cloud.points)
        centre = Cloud(points, masses)
        if previous - total <= BARYCENTRE_TOLERANCE * total:
            return centre, plans
        previous = total
    raise FitError(f"The barycentre did not converge in {BARYCENTRE_ROUNDS} rounds.")


class Roughness:
    """Ω(plan): how far apart a plan sends points that are near neighbours, on either side."""

    def __init__(self, first: Cloud, second: Cloud, neighbours: int) -> None:
        self.first, self.second = first.points, second.points
        self.first_laplacian = _neighbour_laplacian(first, neighbours)
        self.second_laplacian = _neighbour_laplacian(second, neighbours)

    def __call__(self, plan: sparse.csr_array) -> float:
        # Ω is quadratic, so it is half the product of its gradient with its argument.
        return float(plan.multiply(self.gradient(plan)).sum() / 2)

    def gradient(self, plan: sparse.csr_array) -> Floats:
        forward = self.first_laplacian @ ((plan @ self.second) @ self.second.T).toarray()
        backward = self.second_laplacian @ ((plan.T @ self.first) @ self.first.T).toarray()
        return forward + backward.T


def smooth_plan(
    first: Cloud, second: Cloud, cost: Floats, eta: float, neighbours: int, steps: int
) -> sparse.csr_array:
    """Lower ⟨plan, cost⟩ + eta · Ω(plan) by Frank-Wolfe steps from the exact plan.

    Every step gives a valid plan and fills it in further, so `steps` is a budget, not a tolerance.
    """
    plan = exact_plan(first, second, cost)
    if eta == 0:
        return plan
    roughness = Roughness(first, second, neighbours)
    for _ in range(steps):
        gradient = cost + eta * roughness.gradient(plan)
        direction = exact_plan(first, second, gradient) - plan
        descent, curvature = -direction.multiply(gradient).sum(), 2 * eta * roughness(direction)
        if descent <= 1e-12:
            break
        plan = plan + (descent / curvature if curvature > descent else 1) * direction
    return plan


def _neighbour_laplacian(cloud: Cloud, neighbours: int) -> sparse.csr_array:
    distances = squared_distances(cloud, cloud)
    np.fill_diagonal(distances, np.inf)
    nearest = np.argsort(distances, axis=1, kind="stable")[:, : min(neighbours, len(distances) - 1)]
    rows = np.repeat(np.arange(len(nearest)), nearest.shape[1])
    arcs = sparse.csr_array((np.full(nearest.size, 0.5), (rows, nearest.ravel())), distances.shape)
    return sparse.csr_array(sparse.csgraph.laplacian(arcs + arcs.T))
