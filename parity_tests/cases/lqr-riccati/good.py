import numpy as np
import matplotlib.pyplot as plt
from scipy.signal import cont2discrete


def riccati(A, B, Q, R, steps=80):
    P = Q
    for _ in range(steps):
        K = np.linalg.solve(R + B.T @ P @ B, B.T @ P @ A)
        P = Q + A.T @ P @ (A - B @ K)
    return K, P


Ac = np.array([[0, 1, 0, 0], [0, -0.1, -1.2, 0], [0, 0, 0, 1], [0, 0.2, 14, 0]])
Bc = np.array([[0], [1], [0], [-1.5]])
Ts = 0.05
A, B, *_ = cont2discrete((Ac, Bc, np.eye(4), np.zeros((4, 1))), Ts)
Q = np.diag([5.0, 1, 20, 1])
R = 0.1
K, P = riccati(A, B, Q, R)
poles = np.linalg.eigvals(A - B @ K)
slowest = np.abs(poles).max()
u_max = 4
x = np.array([0.3, 0, -0.2, 0])
n_sim = 60
X = np.zeros((n_sim, 4))
U = np.zeros(n_sim)
J = 0
for k in range(n_sim):
    u = np.clip(-(K @ x).item(), -u_max, u_max)
    J += x @ Q @ x + R * u**2
    X[k], U[k] = x, u
    x = A @ x + B[:, 0] * u
saturated = np.count_nonzero(np.abs(U) >= u_max)
print(f"Cost {J:.3f}, slowest pole {slowest:.4f}, {saturated} saturated steps")
plt.step(np.arange(1, n_sim + 1), U, where="post")
