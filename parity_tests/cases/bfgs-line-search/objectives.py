import numpy as np

A = np.array([[1, 2, 0], [-1, 0.5, 1], [0, -2, -1.5], [0.7, 0, 0.4]])


def bowl(x):
    z = np.exp(A @ x)
    f = np.log(z.sum()) + 0.1 * (x @ x)
    g = A.T @ z / z.sum() + 0.2 * x
    return f, g
