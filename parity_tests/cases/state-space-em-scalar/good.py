from dataclasses import dataclass

import math
import numpy as np
from scipy.signal import lfilter

rng = np.random.default_rng(7)


@dataclass
class Theta:
    a: float
    q: float
    r: float


def forward(y, th):
    xf, Pf = [], []
    m, P, ll = 0.0, 2.0, 0.0
    for yk in y:
        S = P + th.r
        err = yk - m
        ll -= 0.5 * (math.log(2 * math.pi * S) + err**2 / S)
        K = P / S
        xf.append(m + K * err)
        Pf.append((1 - K) * P)
        m, P = th.a * xf[-1], th.a**2 * Pf[-1] + th.q
    return np.array(xf), np.array(Pf), ll


def backward(xf, Pf, th):
    xs, Ps = xf.copy(), Pf.copy()
    P = th.a**2 * Pf[:-1] + th.q
    J = Pf[:-1] * th.a / P
    for k in reversed(range(len(J))):
        xs[k] += J[k] * (xs[k + 1] - th.a * xf[k])
        Ps[k] += J[k] ** 2 * (Ps[k + 1] - P[k])
    Pc = J * Ps[1:]
    return xs, Ps, Pc


def main():
    T = 50
    nit = 6
    a0 = 0.85
    q0 = 0.3
    r0 = 0.4
    w = rng.standard_normal(T)
    x = lfilter([np.sqrt(q0)], [1, -a0], w)
    y = x + np.sqrt(r0) * rng.standard_normal(T)
    th = Theta(0.5, 1.0, 1.0)
    ll = np.zeros(nit)
    for it in range(nit):
        xf, Pf, ll[it] = forward(y, th)
        xs, Ps, Pc = backward(xf, Pf, th)
        second = xs**2 + Ps
        S00, S11 = second[:-1].sum(), second[1:].sum()
        S10 = xs[1:] @ xs[:-1] + Pc.sum()
        th.a = S10 / S00
        th.q = (S11 - th.a * S10) / (T - 1)
        th.r = np.mean((y - xs) ** 2 + Ps)
    err = xs - x
    rmse = np.sqrt(np.mean(err**2))
    cover = np.mean(abs(err) < 1.96 * np.sqrt(Ps))
    print(f"a {th.a:.4f} q {th.q:.4f} r {th.r:.4f}")
    print(f"rmse {rmse:.4f} cover {cover:.2f} loglik {ll[-1]:.3f}")
    decay = th.a ** np.arange(1, 6)
    fc = np.c_[decay * xs[-1], np.sqrt(decay**2 * Ps[-1] + th.q * (1 - decay**2) / (1 - th.a**2) + th.r)]
    print(f"forecast {fc[-1, 0]:.4f} sd {fc[-1, 1]:.4f}")


if __name__ == "__main__":
    main()
