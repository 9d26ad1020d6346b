import numpy as np
from scipy import sparse, stats


def pagerank(G, damp=0.85, tol=1e-6):
    n = G.shape[0]
    outdeg = np.asarray(G.sum(axis=1)).ravel()
    dangling = outdeg == 0
    scale = np.divide(1.0, outdeg, out=np.zeros(n), where=~dangling)
    P = G @ sparse.diags(scale)
    pr = np.full(n, 1 / n)
    sweeps = 0
    while True:
        leak = pr[dangling].sum() / n
        pr_next = damp * (P @ pr + leak) + (1 - damp) / n
        change = np.abs(pr_next - pr).sum()
        pr = pr_next
        sweeps += 1
        if change <= tol:
            return pr, sweeps


src = np.array([0, 0, 1, 1, 2, 3, 3, 3, 4, 5, 5, 6, 6])
dst = np.array([1, 2, 2, 3, 0, 4, 5, 7, 5, 0, 6, 3, 0])
n = max(src.max(), dst.max()) + 1
G = sparse.csr_matrix((np.ones(len(src)), (dst, src)), shape=(n, n))
pr, sweeps = pagerank(G)
ranking = np.argsort(-pr)
score = pr[ranking]
for page, value in zip(ranking[:3], score):
    print(f"page {page + 1}: {value:.4f}")
entropy = stats.entropy(pr, base=2)
print(f"{sweeps} sweeps, entropy {entropy:.4f} bits")
