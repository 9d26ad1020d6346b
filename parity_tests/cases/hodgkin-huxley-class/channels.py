from math import exp

import numpy as np


def gate_rates(V):
    a = np.array([
        0.1 * (V + 40) / (1 - exp(-(V + 40) / 10)),
        0.07 * exp(-(V + 65) / 20),
        0.01 * (V + 55) / (1 - exp(-(V + 55) / 10)),
    ])
    b = np.array([4 * exp(-(V + 65) / 18), 1 / (1 + exp(-(V + 35) / 10)), 0.125 * exp(-(V + 65) / 80)])
    return a, b
