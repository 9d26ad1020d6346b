import numpy as np
import matplotlib.pyplot as plt
from scipy.linalg import eigh

m = np.array([2.0, 1.8, 1.8, 1.2])
k = np.array([900.0, 800, 650, 500])
n = m.size
M = np.diag(m)
K = np.diag(k + np.append(k[1:], 0)) - np.diag(k[1:], 1) - np.diag(k[1:], -1)
Mh = np.diag(m**-0.5)
Kt = Mh @ K @ Mh
lam, V = eigh(Kt)  # already ascending
Phi = Mh @ V
wn = np.sqrt(lam)
zeta = 0.03
force = Phi[-1, :]
w = np.linspace(1, 45, 40)
amp = np.zeros_like(w)
for j, wj in enumerate(w):
    q = force / (wn**2 - wj**2 + 2j * zeta * wn * wj)
    u = Phi @ q
    amp[j] = abs(u[-1])
periods = 2 * np.pi / wn
print("First period {:.4f} s, peak response {:.5f}".format(periods[0], amp.max()))
fig, ax = plt.subplots()
ax.semilogy(w, amp)
