import math
from types import SimpleNamespace

import numpy as np
from scipy import linalg as la


def _observe(x):
    px, py = x[:2]
    r = math.hypot(px, py)
    zhat = np.array([r, math.atan2(py, px)])
    H = np.zeros((2, 4))
    H[0, :2] = px / r, py / r
    H[1, :2] = -py / r**2, px / r**2
    return zhat, H


def ekf_update(x, P, z, R):
    zhat, H = _observe(x)
    v = z - zhat
    v[1] = math.fmod(v[1], 2 * np.pi)
    S = H @ P @ H.T + R
    K = la.solve(S, H @ P, assume_a="pos").T
    x = x + K @ v
    J = np.eye(4) - K @ H
    P = J @ P @ J.T + K @ R @ K.T
    return x, P, v @ la.solve(S, v)


if __name__ == "__main__":
    dt = 0.5
    n_steps = 30
    model = SimpleNamespace(
        F=np.eye(4) + dt * np.eye(4, k=2),
        Q=np.diag([0.01, 0.01, 0.02, 0.02]),
        R=np.diag([0.3, 0.02]) ** 2,
    )
    target = np.array([-20, 7.5, 0.2, -1])
    meas = np.zeros((2, n_steps))
    track = np.zeros((4, n_steps))
    for k in range(n_steps):
        target = model.F @ target
        track[:, k] = target
        meas[:, k] = _observe(target)[0] + np.sqrt(np.diag(model.R)) * np.random.randn(2)
    meas[1] %= 2 * np.pi
    x = np.array([-19.0, 8, 0, 0])
    P = np.diag([4.0, 4, 1, 1])
    nis = np.zeros(n_steps)
    pos_err = np.zeros(n_steps)
    for k in range(n_steps):
        x, P = model.F @ x, model.F @ P @ model.F.T + model.Q
        x, P, nis[k] = ekf_update(x, P, meas[:, k], model.R)
        pos_err[k] = la.norm(x[:2] - track[:2, k])
    print(f"Mean NIS {nis.mean():.3f}, final error {pos_err[-1]:.3f}")
