import numpy as np


def forward_backward(obs, A, B, p0):
    """Scaled messages, one row per time step."""
    T = len(obs)
    alpha = np.zeros((T, 2))
    beta = np.ones((T, 2))
    c = np.zeros(T)
    for t, o in enumerate(obs):
        a = (p0 if t == 0 else alpha[t - 1] @ A) * B[:, o]
        c[t] = a.sum()
        alpha[t] = a / c[t]
    for t in reversed(range(T - 1)):
        beta[t] = A @ (B[:, obs[t + 1]] * beta[t + 1]) / c[t]
    return alpha, beta, c


obs = np.array([0, 0, 1, 0, 2, 2, 2, 1, 2, 0, 0, 0, 1, 2, 2, 1, 0, 0, 2, 2])
A = np.array([[0.7, 0.3], [0.4, 0.6]])
B = np.array([[0.5, 0.3, 0.2], [0.15, 0.35, 0.5]])
p0 = np.array([0.6, 0.4])
n_iter = 5
LL = np.zeros(n_iter)
for i in range(n_iter):
    alpha, beta, c = forward_backward(obs, A, B, p0)
    LL[i] = np.log(c).sum()
    gamma = alpha * beta
    xi = A * np.einsum("ti,tj->ij", alpha[:-1], B[:, obs[1:]].T * beta[1:] / c[1:, None])
    p0 = gamma[0]
    A = xi / xi.sum(axis=1, keepdims=True)
    B = np.stack([gamma[obs == s].sum(axis=0) for s in range(3)], axis=1) / gamma.sum(axis=0)[:, None]
gain_ll = LL[-1] - LL[0]
print(f"Log-likelihood {LL[-1]:.5f}, up by {gain_ll:.5f}")
