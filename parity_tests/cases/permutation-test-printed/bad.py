import numpy as np
from scipy import stats

rng = np.random.default_rng(10)
a = np.array([23.1, 25.4, 21.9, 27.2, 24.8, 26.3, 22.7, 25.9])
b = np.array([22.03, 20.41, 23.87, 21.19, 24.05, 19.66, 22.52])
na, nb = len(a), len(b)
pooled = np.concatenate((a, b))
observed = a.mean() - b.mean()
test = stats.ttest_ind(a, b, equal_var=False)
t_welch, p_welch, df = test.statistic, test.pvalue, test.df
n_perm = 300
null = np.empty(n_perm)
for k in range(n_perm):
    mixed = pooled[rng.permutation(na + nb)]
    null[k] = mixed[:na].mean() - mixed[na:].mean()
extreme = (np.abs(null) >= abs(observed) - 1e-9).sum()
sp = np.sqrt(((na - 1) * a.var(ddof=1) + (nb - 1) * b.var(ddof=1)) / (na + nb - 2))
cohen = observed / sp
print("=== Two diets ===")
print(f"Difference {observed:.3f}, d = {cohen:.3f}")
print(f"Welch t({df:.1f}) = {t_welch:.3f}, p = {p_welch:.4f}")
print(f"Permutation p = {extreme / (n_perm + 1):.4f}")
