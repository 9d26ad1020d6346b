import numpy as np
from scipy.stats import norm


def main():
    rng = np.random.default_rng(3)
    dt, T = 0.1, 60
    F = np.array([[1, dt], [0, 1]])
    H = np.array([1.0, 0.0])
    Q = 0.05 * np.array([[dt**3 / 3, dt**2 / 2], [dt**2 / 2, dt]])
    R = 0.25
    Lq = np.linalg.cholesky(Q)
    xtrue = np.zeros((T, 2))  # one row per time step
    xtrue[0] = [0, 1]
    for k in range(1, T):
        xtrue[k] = F @ xtrue[k - 1] + Lq @ rng.standard_normal(2)
    z = xtrue @ H + np.sqrt(R) * rng.standard_normal(T)

    x, P = np.zeros(2), np.eye(2)
    xest = np.empty((T, 2))
    loglik = 0.0
    for k, zk in enumerate(z):
        x = F @ x
        P = F @ P @ F.T + Q
        innov = zk - H @ x
        S = H @ P @ H + R
        K = P @ H / S
        x += K * innov
        P = (np.eye(2) - np.outer(K, H)) @ P
        xest[k] = x
        loglik += norm.logpdf(innov, scale=np.sqrt(S))
    rmse = np.sqrt(((xest - xtrue) ** 2).mean(axis=0))
    print(f"position error {rmse[0]:.4f}, velocity error {rmse[1]:.4f}, loglik {loglik:.3f}")


if __name__ == "__main__":
    main()
