import numpy as np
from scipy.stats import norm

rs = np.random.RandomState(42)
S0, strike = 100, 98
r, sigma = 0.03, 0.25
T, n_step, n_path = 1, 12, 150
dt = T / n_step
Z = rs.randn(n_path, n_step)
increments = (r - sigma**2 / 2) * dt + sigma * np.sqrt(dt) * Z
S = S0 * np.exp(np.c_[np.zeros(n_path), increments.cumsum(axis=1)])
arith = S[:, 1:].mean(axis=1)
geo = np.exp(np.log(S[:, 1:]).mean(axis=1))
discount = np.exp(-r * T)
pay_a = discount * np.maximum(arith - strike, 0)
pay_g = discount * np.maximum(geo - strike, 0)
mu_g = np.log(S0) + (r - sigma**2 / 2) * dt * (n_step + 1) / 2
sd_g = sigma * np.sqrt(dt * (n_step + 1) * (2 * n_step + 1) / (6 * n_step))
d2 = (mu_g - np.log(strike)) / sd_g
exact_g = discount * (np.exp(mu_g + sd_g**2 / 2) * norm.cdf(d2 + sd_g) - strike * norm.cdf(d2))
C = np.cov(pay_a, pay_g)
beta = C[0, 1] / C[1, 1]
adjusted = pay_a - beta * (pay_g - exact_g)
price = adjusted.mean()
stderr = adjusted.std(ddof=1) / np.sqrt(n_path)
print(f"Price {price:.4f} ({stderr:.4f}), crude {pay_a.mean():.4f}")
