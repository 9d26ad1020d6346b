"""Pairs bootstrap for a dose-response slope."""
import numpy as np
from scipy import linalg


def fit_line(x, y):
    design = np.column_stack([x, np.ones_like(x)])
    c, *_ = linalg.lstsq(design, y)
    return c


rng = np.random.default_rng()
dose = np.array([0.5, 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 12, 15])
resp = np.array([2.1, 2.9, 3.1, 4.4, 5.2, 7.3, 7.9, 10.4, 12.1, 16.2, 17.5, 23.8])
n = len(dose)
coef = fit_line(dose, resp)
fitted = np.polyval(coef, dose)
r2 = np.corrcoef(resp, fitted)[0, 1] ** 2
B = 200
slopes = np.empty(B)
for b in range(B):
    idx = rng.integers(0, n, size=n)
    slopes[b] = fit_line(dose[idx], resp[idx])[0]
se = slopes.std(ddof=1)
bias = slopes.mean() - coef[0]
ordered = np.sort(slopes)
alpha = 0.05
ci_low = ordered[round(B * alpha / 2) - 1]
ci_high = ordered[round(B * (1 - alpha / 2)) - 1]
print(f"slope {coef[0]:.4f} (R2 {r2:.4f})\nse {se:.4f}, bias {bias:.4f}")
print(f"CI [{ci_low:.4f}, {ci_high:.4f}]")
