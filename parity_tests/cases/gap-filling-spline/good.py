import numpy as np
import matplotlib.pyplot as plt
from scipy.integrate import cumulative_trapezoid
from scipy.interpolate import CubicSpline, PchipInterpolator

t = np.arange(0, 18.25, 0.5)
truth = 1.4 * np.sin(2 * np.pi * t / 12.42) + 0.35 * np.cos(2 * np.pi * t / 6.1 + 0.4)
level = truth.copy()
level[[1, 8, 9, 10, 19, 26, 27, 35]] = np.nan
missing = np.isnan(level)
tk, yk = t[~missing], level[~missing]
methods = ["linear", "spline", "pchip"]
err = np.zeros(len(methods))
filled = np.tile(level, (len(methods), 1))
for m, method in enumerate(methods):
    if method == "linear":
        guess = np.interp(t[missing], tk, yk)
    elif method == "spline":
        guess = CubicSpline(tk, yk)(t[missing])
    else:
        guess = PchipInterpolator(tk, yk)(t[missing])
    filled[m, missing] = guess
    err[m] = np.sqrt(np.mean((guess - truth[missing]) ** 2))
best = err.argmin()
best_err = err[best]
winner = methods[best]
rate = np.gradient(filled[best], 0.5)
volume = cumulative_trapezoid(filled[best], t, initial=0)
print(f"{winner} wins with {best_err:.5f}")
print(f"Fastest rise {rate.max():.4f}, net {volume[-1]:.4f}")
plt.plot(t, filled[best], "-")
plt.plot(tk, yk, "o")
