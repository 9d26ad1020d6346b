import numpy as np
from scipy.special import erfc, expit

n = 80
d = 3
raw = np.random.randn(n, d) * np.array([1, 10, 0.2]) + np.array([0, 50, 1])
mu = np.mean(raw, axis=0, keepdims=True)
sd = np.std(raw, axis=0, ddof=1, keepdims=True)
X = np.hstack((np.ones((n, 1)), (raw - mu) / sd))
wTrue = np.array([[0.6], [1.5], [-1], [0]])
y = (np.random.rand(n, 1) < expit(X.dot(wTrue))).astype(float)
lambda_ = 0.5
Lam = lambda_ * np.eye(d + 1)
Lam[0, 0] = 0
w = np.zeros((d + 1, 1))
for it in range(1, 26):
    p = expit(X.dot(w))
    grad = X.T.dot(p - y) + Lam.dot(w)
    W = np.diagflat(p * (1 - p))
    Hess = X.T.dot(W).dot(X) + Lam
    dw = np.linalg.solve(Hess, grad)
    w = w - dw
    if np.max(np.abs(dw)) < 1e-6:
        print('Converged in %d steps' % it)
        break
se = np.sqrt(np.diag(np.linalg.inv(Hess))).reshape(-1, 1)
zscores = w / se
pvals = erfc(np.abs(zscores) / np.sqrt(2))
pred = expit(X.dot(w)) > 0.5
confusion = np.zeros((2, 2), dtype=int)
for actual, guess in zip(y.ravel(), pred.ravel()):
    confusion[int(actual), int(guess)] += 1
accuracy = np.trace(confusion) / n
print('Accuracy %.1f%%, smallest p %.2e' % (100 * accuracy, pvals.min()))
