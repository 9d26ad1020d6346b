import numpy as np
import matplotlib.pyplot as plt
from scipy.linalg import qr, solve_triangular

rng = np.random.default_rng(0)
n = 40
x = np.linspace(-1, 1, n)
y = np.sin(2.5 * x) + 0.3 * x**2 + rng.normal(scale=0.1, size=n)
shuffle = rng.permutation(n)
x, y = x[shuffle], y[shuffle]
folds = 5
per = n // folds
degrees = np.arange(1, 6)
mse = np.zeros((len(degrees), folds))
for i, d in enumerate(degrees):
    V = np.vander(x, d + 1, increasing=True)
    for f in range(folds):
        train = np.ones(n, bool)
        train[f * per:(f + 1) * per] = False
        Q, R = qr(V[train], mode="economic")
        c = solve_triangular(R, Q.T @ y[train])
        resid = y[~train] - V[~train] @ c
        mse[i, f] = np.mean(resid**2)
cv_err = mse.mean(1)
cv_se = mse.std(1, ddof=1) / folds**0.5
i_best = np.argmin(cv_err)
min_err = cv_err[i_best]
chosen = degrees[np.argmax(cv_err <= min_err + cv_se[i_best])]
print(f"Degree {chosen} (lowest error {min_err:.5f})")
plt.errorbar(degrees, cv_err, yerr=cv_se)
