import numpy as np
import scipy.sparse as sp
from scipy.sparse.linalg import splu

nx = 30
L = 1.0
kappa = 0.1
dx = L / (nx + 1)
x = np.arange(1, nx + 1) * dx
dt = 0.01
nt = 50
D2 = sp.diags([1.0, -2.0, 1.0], [-1, 0, 1], shape=(nx, nx), format="csc") / dx**2
I = sp.identity(nx, format="csc")
A_imp = I - 0.5 * dt * kappa * D2
A_exp = I + 0.5 * dt * kappa * D2
lu = splu(A_imp)  # factor once
u = np.sin(np.pi * x) + 0.3 * np.sin(4 * np.pi * x)
shape = np.exp(-(((x - 0.3) / 0.1) ** 2))
heat = []
for n in range(nt):
    tmid = (n + 1) * dt
    b = A_exp @ u
    b += dt * shape * np.sin(10 * tmid) ** 2
    u = lu.solve(b)
    heat.append(u.sum() * dx)
imax = int(np.argmax(u))
umax = u[imax]
print(f"Hottest point {umax:.5f} at x = {x[imax]:.3f}")
print(f"Heat left {heat[-1]:.5f}")
