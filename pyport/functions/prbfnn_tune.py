from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from pyport.functions.paper_ranges import paper_ranges
from pyport.functions.prbfnn_cost import prbfnn_cost
from pyport.functions.pso_minimize import RNG, pso_minimize
from pyport.matlab import Random, Struct, Vector


def prbfnn_tune(
    folds: list[Struct],
    options: Struct,
    particles: int,
    iterations: int,
    rng: Random = RNG,
    map_: Callable[..., Iterable[float]] = map,
) -> tuple[Struct, Vector]:
    """Ours: searches the paper's ranges for the learning rate, momentum and fuzzifier, starting from those in options.

    `map_` may score the particles in parallel: no random number is drawn there.
    """
    lo, hi = paper_ranges()
    lo[2] = min(lo[2], options["m"])  # some data need less for distinct rules
    guess = np.array([options["rate"], options["momentum"], options["m"]])
    best, history = pso_minimize(
        lambda P: np.fromiter(map_(partial(prbfnn_cost, folds=folds, options=options), P), float),
        lo,
        hi,
        guess,
        particles,
        iterations,
        rng,
    )
    options = options | {"rate": best[0]}  # a new dict: MATLAB passes a struct by value
    options["momentum"] = best[1]
    options["m"] = best[2]
    return options, history
