import numpy as np
import matplotlib.pyplot as plt
import scipy.signal as sig

np.random.seed(1)
N = 300
M = 6
hTrue = np.array([0.8, -0.45, 0.3, 0.12, -0.06, 0.02])
u = sig.lfilter([1], [1, -0.6], np.random.randn(N))
d = sig.lfilter(hTrue, 1, u) + 0.01 * np.random.randn(N)
mu = 0.5
delta = 1e-3
w = np.zeros(M)
e = np.zeros(N)
misalign = np.zeros(N)
for n in range(M - 1, N):
    uvec = u[n - M + 1:n + 1][::-1]
    e[n] = d[n] - np.dot(w, uvec)
    step = mu / (delta + np.dot(uvec, uvec))
    w += step * e[n] * uvec
    misalign[n] = np.linalg.norm(w - hTrue) / np.linalg.norm(hTrue)
tail = slice(-100, None)
erle = 10 * np.log10(np.sum(d[tail] ** 2) / np.sum(e[tail] ** 2))
finalMis = 20 * np.log10(misalign[-1])
print("ERLE: %.2f dB" % erle)
print("Misalignment: %.2f dB" % finalMis)
plt.semilogy(misalign[M - 1:])
