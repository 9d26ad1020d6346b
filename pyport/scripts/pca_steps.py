"""Principal component analysis in six steps, on the ten points of Lindsay Smith's tutorial."""

import matplotlib.pyplot as plt
import numpy as np

from pyport.matlab import cov, eig, sort
from pyport.toolbox.pca import pca

# %% Data
x1 = np.array([2.5, 0.5, 2.2, 1.9, 3.1, 2.3, 2.0, 1.0, 1.5, 1.1])
x2 = np.array([2.4, 0.7, 2.9, 2.2, 3.0, 2.7, 1.6, 1.1, 1.6, 0.9])

# %% Centring
x1_p = x1 - np.mean(x1)
x2_p = x2 - np.mean(x2)

plt.figure(1)
plt.plot(x1, x2, "b+")
plt.plot([-1, 4], [0, 0], "k:")
plt.plot([0, 0], [-1, 4], "k:")
plt.title("Original data")
plt.xlim(-1, 4)
plt.ylim(-1, 4)
plt.gca().set_box_aspect(1)

plt.figure(2)
plt.plot(x1_p, x2_p, "b+")
plt.plot([-1.5, 1.5], [0, 0], "k:")
plt.plot([0, 0], [-1.5, 1.5], "k:")
plt.title("Data with the means subtracted")
plt.gca().set_box_aspect(1)

# %% Covariance
X_p = np.column_stack([x1_p, x2_p])
C = cov(X_p)
print("Covariance")
print(C)

# %% Eigenpairs
E, D = eig(C)
# FIX(eigenvalue-order): one ordering moves both the vectors and their values.
lambda_, order = sort(np.diag(D), "descend")
E = E[:, order]
D = np.diag(lambda_)
print("Eigenvectors, one a column")
print(E)
print("Eigenvalues, on the diagonal")
print(D)

plt.figure(3)
plt.plot(X_p[:, 0], X_p[:, 1], "b+")
plt.plot([-2, 2], [0, 0], "k:")
plt.plot([0, 0], [-2, 2], "k:")
# FIX(vertical-axis): each axis is drawn along its vector, since a vertical one has no slope.
plt.plot(E[0, 0] * np.array([-2, 2]), E[1, 0] * np.array([-2, 2]), "r:")
plt.plot(E[0, 1] * np.array([-2, 2]), E[1, 1] * np.array([-2, 2]), "r:")
plt.title("Centred data and its principal axes")
plt.xlim(-2, 2)
plt.ylim(-2, 2)
plt.gca().set_box_aspect(1)

# %% Projections
Y_all = X_p @ E

# FIX(capitals): function names are case-sensitive.
plt.figure(4)
plt.plot(Y_all[:, 0], Y_all[:, 1], "b+")
plt.plot([-2, 2], [0, 0], "k:")
plt.plot([0, 0], [-2, 2], "k:")
plt.xlim(-2, 2)
plt.ylim(-2, 2)
plt.title("Data transformed with 2 eigenvectors")
# FIX(stray-prompt): the command window's prompt is not code.
plt.gca().set_box_aspect(1)

# The same result in one call, up to the sign of each column.
# FIX(pca-overwrites): the cross-check gets names of its own, so E and D survive it.
E_func, Y_all_func, D_func = pca(np.column_stack([x1, x2]))[:3]

# FIX(e-max): the leading axis has to be assigned before it is used.
e_max = E[:, 0]
y_pca = X_p @ e_max

plt.figure(5)
plt.plot(y_pca, np.zeros(y_pca.shape), "b+")
plt.plot([-2, 2], [0, 0], "k:")
plt.plot([0, 0], [-2, 2], "k:")
plt.title("Data transformed with 1 eigenvector")
plt.xlim(-2, 2)
plt.ylim(-2, 2)
plt.gca().set_box_aspect(1)

# %% Reconstruction
X_p_new = np.outer(y_pca, e_max)
# FIX(ten-points): as many rows as there are points.
x1_mean = np.mean(x1) * np.ones(x1.shape)
x2_mean = np.mean(x2) * np.ones(x2.shape)
x_mean = np.column_stack([x1_mean, x2_mean])
X_hat = np.zeros(X_p.shape)
X_hat[:, 0] = X_p_new[:, 0] + x1_mean
X_hat[:, 1] = X_p_new[:, 1] + x2_mean
print("Data restored from the leading axis")
print(X_hat)

plt.figure(6)
plt.plot(X_hat[:, 0], X_hat[:, 1], "b+")
plt.plot([-1, 4], [0, 0], "k:")
plt.plot([0, 0], [-1, 4], "k:")
plt.xlim(-1, 4)
plt.ylim(-1, 4)
plt.gca().set_box_aspect(1)
plt.title("Original data restored using only a single eigenvector")

plt.show()
