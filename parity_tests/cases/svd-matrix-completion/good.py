import numpy as np

rng = np.random.default_rng(5)
m, n = 12, 8
loadings = np.array([[1, 0.5, -1, 2, 0.3, -0.7, 1.1, 0], [0.2, 1, 1, -0.4, 1.5, 0.8, -1, 0.6]])
truth = rng.normal(size=(m, 2)) @ loadings
seen = rng.random((m, n)) < 0.7
Y = truth * seen
taus = [2, 0.8, 0.3]
Z = np.zeros((m, n))
test_err, ranks = [], []
for tau in taus:
    for _ in range(10):
        W = np.where(seen, Y, Z)
        U, S, Vt = np.linalg.svd(W, full_matrices=False)
        s = np.clip(S - tau, 0, None)
        Z = (U * s) @ Vt
    ranks.append(np.count_nonzero(s))
    test_err.append(np.linalg.norm((Z - truth)[~seen]) / np.linalg.norm(truth[~seen]))
    print(f"tau {tau:.1f}: rank {ranks[-1]}, error {test_err[-1]:.4f}")
nuclear = s.sum()
lowest = min(test_err)
best_tau = taus[test_err.index(lowest)]
