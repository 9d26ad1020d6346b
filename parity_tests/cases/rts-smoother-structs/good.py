from typing import NamedTuple

import numpy as np


class Step(NamedTuple):
    m: np.ndarray
    P: np.ndarray
    mp: np.ndarray
    Pp: np.ndarray


nan = np.nan
y = np.array([4.1, 4.6, 5.4, nan, 6.9, 7.1, 8.3, 8.2, nan, nan, 10.9, 11.2, 11.1, 12.4, 12.8])
A = np.array([[1.0, 1.0], [0.0, 1.0]])
C = np.array([1.0, 0.0])
Q = np.diag([0.05, 0.01])
R = 0.2
n = len(y)
m = np.array([4.0, 0.0])
P = 10 * np.eye(2)
filt = []
for obs in y:
    mp = A @ m
    Pp = A @ P @ A.T + Q
    m, P = mp, Pp
    if not np.isnan(obs):
        K = Pp @ C / (C @ Pp @ C + R)
        m = mp + K * (obs - C @ mp)
        P = Pp - np.outer(K, C) @ Pp
    filt.append(Step(m, P, mp, Pp))

ms = np.zeros((n, 2))
Ps = np.zeros((n, 2, 2))
ms[-1], Ps[-1] = m, P
for t in range(n - 2, -1, -1):
    now, ahead = filt[t], filt[t + 1]
    G = now.P @ A.T @ np.linalg.inv(ahead.Pp)
    ms[t] = now.m + G @ (ms[t + 1] - ahead.mp)
    Ps[t] = now.P + G @ (Ps[t + 1] - ahead.Pp) @ G.T
band = 1.96 * np.sqrt(Ps[:, 0, 0])
gaps = np.flatnonzero(np.isnan(y))
for g in gaps:
    print(f"day {g + 1}: {ms[g, 0]:.3f} +- {band[g]:.3f}")
