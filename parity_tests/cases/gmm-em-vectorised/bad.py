import numpy as np
from scipy import stats

rng = np.random.default_rng(0)
n1, n2 = 70, 50
x = np.concatenate([rng.normal(-1.5, 0.7, n1), rng.normal(2, 1.1, n2)])
n = x.size
K = 2
mu = np.array([-0.5, 0.5])
s2 = np.ones(K)
w = np.full(K, 1 / K)
llh = []
for it in range(100):
    dens = w * stats.norm.pdf(x[:, None], mu, s2)
    resp = dens / dens.sum(axis=1, keepdims=True)
    llh.append(np.log(dens.sum(axis=1)).sum())
    Nk = resp.sum(axis=0)
    mu = x @ resp / Nk
    s2 = (resp * (x[:, None] - mu) ** 2).sum(axis=0) / Nk
    w = Nk / n
    if it > 0 and abs(llh[-1] - llh[-2]) < 1e-4:
        break
llh = np.array(llh)
bic = -2 * llh[-1] + (3 * K - 1) * np.log(n)
print(f"converged after {it + 1} iterations (BIC = {bic:.3f})")
