"""Fisher's linear discriminant on three Gaussian classes, projected to three, two and one dimensions."""

import matplotlib.pyplot as plt
import numpy as np

from pyport.matlab import eig, mldivide, sort

# %% Data
# FIX(no-break-spaces): only plain spaces may pad a statement.
c1count = 100
c1mean = np.array([10, 4, 1])
# FIX(variance-name): what multiplies randn is a standard deviation, and is named so.
c1std = 2
c1 = np.hstack(
    [
        c1mean[0] + c1std * np.random.randn(c1count, 1),
        c1mean[1] + c1std * np.random.randn(c1count, 1),
        c1mean[2] + c1std * np.random.randn(c1count, 1),
    ]
)

c2count = 152
c2mean = np.array([2, 10, 5])
c2std = 3
c2 = np.hstack(
    [
        c2mean[0] + c2std * np.random.randn(c2count, 1),
        c2mean[1] + c2std * np.random.randn(c2count, 1),
        c2mean[2] + c2std * np.random.randn(c2count, 1),
    ]
)

c3count = 112
c3mean = np.array([3, 1, 10])
c3std = 3
c3 = np.hstack(
    [
        c3mean[0] + c3std * np.random.randn(c3count, 1),
        c3mean[1] + c3std * np.random.randn(c3count, 1),
        c3mean[2] + c3std * np.random.randn(c3count, 1),
    ]
)

# %% Centring
n1 = c1.shape[0]
n2 = c2.shape[0]
n3 = c3.shape[0]
# FIX(one-point-class): average down the columns, even of a single row.
mu1 = np.mean(c1, axis=0)
mu2 = np.mean(c2, axis=0)
mu3 = np.mean(c3, axis=0)
# FIX(grand-mean): SB weights each class by its size, so the mean that it is taken about must too.
mu = (n1 * mu1 + n2 * mu2 + n3 * mu3) / (n1 + n2 + n3)
d1 = c1 - np.tile(mu1, (n1, 1))
d2 = c2 - np.tile(mu2, (n2, 1))
d3 = c3 - np.tile(mu3, (n3, 1))

# %% Scatter matrices
s1 = d1.T @ d1
s2 = d2.T @ d2
s3 = d3.T @ d3
# FIX(sw): each class counts once.
sw = s1 + s2 + s3

sb1 = n1 * np.outer(mu1 - mu, mu1 - mu)
sb2 = n2 * np.outer(mu2 - mu, mu2 - mu)
sb3 = n3 * np.outer(mu3 - mu, mu3 - mu)
# FIX(SB): each class counts once.
SB = sb1 + sb2 + sb3

# %% Eigenpairs
v = mldivide(sw, SB)
# FIX(eval-name): a variable called eval would hide the function.
evec, evals = eig(v)
evals, order = sort(np.diag(evals), "descend")
evec = evec[:, order]
# FIX(useful-axes): three class means lie in a plane, so two eigenvalues at most are not zero.
print("Eigenvalues")
print(evals)
print("Discriminant axes, one a column")
print(evec)

# %% Projections
plt.figure(1).add_subplot(projection="3d")
plt.plot(c1[:, 0], c1[:, 1], c1[:, 2], "ro")
plt.plot(c2[:, 0], c2[:, 1], c2[:, 2], "bo")
plt.plot(c3[:, 0], c3[:, 1], c3[:, 2], "go")
plt.legend(["class1", "class2", "class3"])
plt.title("LDA Dataset")
plt.grid(True)

plt.figure(2).add_subplot(projection="3d")
# FIX(projection-axes): here and below, project on the leading eigenvectors and not on columns of v.
v2 = evec[:, :3]
y1 = c1 @ v2
y2 = c2 @ v2
y3 = c3 @ v2
plt.plot(y1[:, 0], y1[:, 1], y1[:, 2], "ro")
plt.plot(y2[:, 0], y2[:, 1], y2[:, 2], "bo")
plt.plot(y3[:, 0], y3[:, 1], y3[:, 2], "go")
plt.legend(["class1", "class2", "class3"])
plt.title("3d LDA Result")
plt.grid(True)

plt.figure(3)
v3 = evec[:, :2]
y1 = c1 @ v3
y2 = c2 @ v3
y3 = c3 @ v3
plt.plot(y1[:, 0], y1[:, 1], "ro")
plt.plot(y2[:, 0], y2[:, 1], "bo")
plt.plot(y3[:, 0], y3[:, 1], "go")
plt.legend(["class1", "class2", "class3"])
plt.title("3d -> 2d LDA Result")
plt.grid(True)
plt.gca().set_box_aspect(1)

plt.figure(4)
v4 = evec[:, 0]
y1 = c1 @ v4
y2 = c2 @ v4
y3 = c3 @ v4
# FIX(legend-series): a height for every point makes one series a class, which is what the legend names.
plt.plot(y1, np.zeros(n1), "ro", markersize=10)
plt.plot(y2, np.zeros(n2), "bo", markersize=10)
plt.plot(y3, np.zeros(n3), "go", markersize=10)
plt.legend(["class1", "class2", "class3"])
plt.title("3d -> 1d LDA Result")

plt.show()
