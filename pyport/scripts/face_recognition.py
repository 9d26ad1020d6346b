"""Kim, Yoo and Oh's face recogniser as published: eigenfaces, LDA, and a polynomial RBF network tuned by PSO.

Our copy of the paper has lost its equations. "Supplied" marks each formula and number that its text leaves open.
Each person's last image is kept for the test. The search is far shorter than a real one, so that it reads quickly.
"""

from math import ceil

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

from pyport.functions.eig_descend import eig_descend
from pyport.functions.fisherfaces_fit import fisherfaces_fit
from pyport.functions.lda_fit import lda_fit
from pyport.functions.normalize_faces import normalize_faces
from pyport.functions.orient_columns import orient_columns
from pyport.functions.paper_network_costs import paper_network_costs
from pyport.functions.paper_network_fit import paper_network_fit
from pyport.functions.paper_network_predict import paper_network_predict
from pyport.functions.paper_ranges import paper_ranges
from pyport.functions.project import project
from pyport.functions.pso_minimize import pso_minimize
from pyport.reference import reference_folder

# %% Reading
folder = str(reference_folder() / "faces")
people = 5
per_person = 6
irow = 112
icol = 92
n = people * per_person
faces = np.zeros((n, irow * icol))
for i in range(n):
    file = folder + "/" + format(i + 1, "03g") + ".bmp"
    img = np.asarray(Image.open(file))
    assert img.shape == (irow, icol), f"{file} is not a grey image of {irow} rows and {icol} columns"
    faces[i] = img.astype(float).reshape(-1)
person = np.ceil(np.arange(1, n + 1) / per_person)
is_test = np.arange(1, n + 1) % per_person == 0
y = person[~is_test]
M = len(y)

# %% Eigenfaces in seven steps
# 1. Collect the faces, one a row.
S = faces[~is_test]
# 2. Normalise each. Supplied: to mean 0 and standard deviation 1.
X = normalize_faces(S)
# 3. The mean face.
Psi = np.mean(X, axis=0)
# 4. Each face's difference from it.
Phi = X - Psi
# 5. The covariance, in its M x M form: the same nonzero eigenvalues as the one of pixels by pixels.
C = Phi @ Phi.T / (M - 1)
# 6. The leading eigenvectors, taken back to pixels. Supplied: few enough to leave LDA two faces for each.
V, lam = eig_descend(C)
k = ceil((M - people) / 2)
U = orient_columns(Phi.T @ V[:, :k] / np.sqrt((M - 1) * lam[:k]))
# 7. Each face's weights.
Omega = Phi @ U
print(f"{k:d} eigenfaces hold {100 * np.sum(lam[:k]) / np.sum(lam):.1f}% of the variance")

# %% LDA on the weights
# Supplied: Fisher's criterion, with every axis kept and no shrinkage.
fisher = lda_fit(Omega, y, np.inf, 0)
Z = project(fisher, Omega)
Z_test = project(fisher, (normalize_faces(faces[is_test]) - Psi) @ U)

# %% The network, with each of the three consequents
# Supplied: the number of rules, their random start, the number of epochs, and a first guess at the three settings.
rules = people
start = np.random.rand(rules, M)
epochs = 10
guess = np.array([0.5, 0.5, 1.5])
for degree in range(3):
    untuned = paper_network_fit(Z, y, start, degree, guess, epochs)
    share = np.mean(paper_network_predict(untuned, Z_test)[0] == person[is_test])
    print(f"Consequents of degree {degree:d} recognise {100 * share:.0f}% of the test faces")

# %% Particle swarm search
# Supplied: a particle is scored on a third of the training faces, which its eigenfaces and LDA have not seen either.
held = np.arange(1, M + 1) % 3 == 0
fold_eigen, fold_fisher = fisherfaces_fit(S[~held], y[~held], ceil((np.sum(~held) - people) / 2), 0)
Zf = project(fold_fisher, project(fold_eigen, X))
fold = {"X": Zf[~held], "y": y[~held], "start": start[:, ~held], "X_held": Zf[held], "y_held": y[held]}
lo, hi = paper_ranges()
particles = 3
iterations = 3
# The swarm scores networks with quadratic consequents.
best, history = pso_minimize(lambda P: paper_network_costs(P, fold, 2, epochs), lo, hi, guess, particles, iterations)
print(f"Learning rate {best[0]:.3f}, momentum {best[1]:.3f}, fuzzifier {best[2]:.3f}")

# %% Recognition
network = paper_network_fit(Z, y, start, 2, best, epochs)
named, outputs = paper_network_predict(network, Z_test)
accuracy = np.mean(named == person[is_test])
print("The output for each person (columns) on each test face (rows)")
print(outputs)
print(f"{100 * accuracy:.0f}% of the test faces are recognised")

# %% Pictures
fisherfaces = U @ fisher["W"]
mean_face = Psi.reshape(irow, icol)
eigenface = U[:, 0].reshape(irow, icol)
fisherface = fisherfaces[:, 0].reshape(irow, icol)

plt.figure(1)
plt.subplot(1, 3, 1)
plt.imshow(mean_face, cmap="gray")
plt.title("Mean face")
plt.subplot(1, 3, 2)
plt.imshow(eigenface, cmap="gray")
plt.title("First eigenface")
plt.subplot(1, 3, 3)
plt.imshow(fisherface, cmap="gray")
plt.title("First Fisherface")

plt.figure(2)
plt.plot(np.arange(1, len(history) + 1), history, "bo-")
plt.title("Particle swarm search")
plt.xlabel("Iteration")
plt.ylabel("Least cost")

plt.show()
