import numpy as np
from objectives import bowl

x = np.array([1.5, -1, 0.5])
H = np.eye(3)
fx, g = bowl(x)
hist = [fx]
n_iter = 0
while np.linalg.norm(g) > 1e-4 and n_iter < 50:
    p = -H @ g
    alpha = 1.0
    while bowl(x + alpha * p)[0] > fx + 1e-4 * alpha * (g @ p):
        alpha /= 2
    s = alpha * p
    x = x + s
    fx, gnew = bowl(x)
    y, g = gnew - g, gnew
    rho = 1 / (y @ s)
    V = np.eye(3) - rho * np.outer(s, y)
    H = V @ H @ V.T + rho * (s @ s.T)
    hist.append(fx)
    n_iter += 1
print(f"Minimum {fx:.6f} after {n_iter} iterations")
for value in x:
    print(f"{value:.4f}")
