from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp
from scipy.stats import multivariate_normal


@dataclass
class Mixture:
    mu: np.ndarray
    Sigma: np.ndarray
    w: np.ndarray


def e_step(X, model):
    log_r = np.column_stack([
        np.log(w) + multivariate_normal.logpdf(X, mu, Sigma)
        for w, mu, Sigma in zip(model.w, model.mu, model.Sigma)
    ])
    norms = logsumexp(log_r, axis=1)
    R = np.exp(log_r - norms[:, None])
    return R, norms.sum()


def m_step(X, R, model):
    nk = R.sum(axis=0)
    mu = R.T @ X / nk[:, None]
    Sigma = np.empty_like(model.Sigma)
    for k in range(len(nk)):
        Xc = X - model.mu[k]
        Sigma[k] = (R[:, k] * Xc.T) @ Xc / nk[k] + 1e-6 * np.eye(2)
    return Mixture(mu, Sigma, nk / len(X))


def gmm_fit(X, model, tol):
    llh = []
    while True:
        R, ll = e_step(X, model)
        llh.append(ll)
        model = m_step(X, R, model)
        if len(llh) > 1 and llh[-1] - llh[-2] < tol:
            return model, R, np.array(llh)


def main():
    n = 35
    X = np.vstack([
        np.random.randn(n, 2) @ [[1, 0.5], [0, 0.6]],
        np.random.randn(n, 2) @ [[0.6, -0.3], [0, 0.9]] + [3, 2],
    ])
    init = Mixture(np.array([[-1.0, 0], [2, 3]]), np.array([np.eye(2), np.eye(2)]), np.array([0.5, 0.5]))
    model, R, llh = gmm_fit(X, init, tol=1e-3)
    label = R.argmax(axis=1)
    sizes = np.bincount(label)
    separation = np.linalg.norm(model.mu[0] - model.mu[1])
    print(f"{len(llh)} iterations, log-likelihood {llh[-1]:.4f}")
    print(f"Sizes {sizes[0]} and {sizes[1]}, separation {separation:.4f}")


if __name__ == "__main__":
    main()
