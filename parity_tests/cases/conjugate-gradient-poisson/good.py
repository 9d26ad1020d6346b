import numpy as np
import matplotlib.pyplot as plt
import scipy.sparse as sps


def cgsolve(A, b, tol, maxit):
    x = np.zeros_like(b)
    r = b.copy()
    p = r.copy()
    rs = r @ r
    res = []
    for _ in range(maxit):
        Ap = A @ p
        alpha = rs / (p @ Ap)
        x += alpha * p
        r -= alpha * Ap
        rsnew = r @ r
        res.append(np.sqrt(rsnew) / np.linalg.norm(b))
        if res[-1] < tol:
            break
        p = r + rsnew / rs * p
        rs = rsnew
    return x, {"res": np.array(res), "iters": len(res)}


m = 8
h = 1 / (m + 1)
T = sps.diags([-1.0, 2.0, -1.0], [-1, 0, 1], shape=(m, m))
A = sps.kronsum(T, T).tocsr() / h**2
grid = h * np.arange(1, m + 1)
xx, yy = np.meshgrid(grid, grid)
f = np.exp(xx) * np.sin(3 * yy) + xx**2
b = f.flatten(order="F")
opts = dict(tol=1e-4, maxit=100)
u, info = cgsolve(A, b, **opts)
U = u.reshape((m, m), order="F")
centre_line = U[3]
flux = -U[:, 0].sum()
print(f"{info['iters']} iterations, residual {info['res'][-1]:.2e}")
print(f"Largest value {u.max():.6f}, flux {flux:.6f}")
plt.contour(xx, yy, U)
