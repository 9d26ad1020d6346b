from collections.abc import Callable

import numpy as np

from pyport.matlab import Matrix, Random, Vector

RNG = np.random.default_rng()


def pso_minimize(
    f: Callable[[Matrix], Vector],
    lo: Vector,
    hi: Vector,
    guess: Vector,
    particles: int,
    iterations: int,
    rng: Random = RNG,
) -> tuple[Vector, Vector]:
    """Particle swarm search in a box. One particle starts at guess, so the result is never worse than that."""
    # Supplied: the pull of 2 towards each best, the inertia from 0.9 to 0.4, and the limit on a step.
    d = lo.size
    limit = 0.2 * (hi - lo)
    P = lo + (hi - lo) * rng.random((particles, d))
    P[0] = np.clip(guess, lo, hi)
    velocity = np.zeros((particles, d))
    own = P.copy()
    own_cost = f(P)
    leader = np.argmin(own_cost)
    history = np.zeros(iterations)
    for t in range(1, iterations + 1):
        inertia = 0.9 - 0.5 * t / iterations
        r1 = rng.random((particles, d))
        r2 = rng.random((particles, d))
        velocity = np.clip(inertia * velocity + 2 * r1 * (own - P) + 2 * r2 * (own[leader] - P), -limit, limit)
        P = np.clip(P + velocity, lo, hi)
        cost = f(P)
        better = cost < own_cost
        own[better] = P[better]
        own_cost[better] = cost[better]
        leader = np.argmin(own_cost)
        history[t - 1] = own_cost[leader]
    best = own[leader]
    return best, history
