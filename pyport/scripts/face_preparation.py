"""Reads grey face images into the columns of a matrix, and gives each the same brightness and contrast."""

import matplotlib.pyplot as plt
import numpy as np
from PIL import Image

from pyport.matlab import eps, std
from pyport.reference import reference_folder

# %% Reading
folder = str(reference_folder() / "faces")
M = 25
icol = 92
irow = 112
N = icol * irow
S = np.empty((N, 0))
for i in range(M):
    # FIX(curly-quote): a string opens with a straight quote.
    # FIX(backslashes): a forward slash separates folders on every system.
    # FIX(line-break): the name stays on one line.
    file = folder + "/" + format(i + 1, "03g") + ".bmp"
    img = np.asarray(Image.open(file))
    assert img.shape == (irow, icol), f"{file} is not a grey image of {irow} rows and {icol} columns"
    # FIX(stray-size): the size N x 1 belongs in a comment, like this one.
    temp = np.reshape(img.T, N, order="F")
    temp = temp.astype(float)
    S = np.column_stack([S, temp])

# %% Normalising
X = np.zeros((N, M))
for i in range(M):
    temp = S[:, i]
    m = np.mean(temp)
    st = std(temp)
    # FIX(flat-image): an image of one shade has no spread, and becomes plain mid-grey.
    Z = (temp - m) / max(st, eps)
    X[:, i] = Z * 128 + 128
print("Mean of each image, before and after")
print(np.vstack([np.mean(S, axis=0), np.mean(X, axis=0)]).T)
print("Standard deviation of each image, before and after")
print(np.vstack([std(S), std(X)]).T)

# %% Faces before and after
# Every fifth image, side by side.
before = S[:, 0:M:5].reshape(icol, irow, -1, order="F").transpose(1, 0, 2).reshape(irow, -1, order="F")
after = X[:, 0:M:5].reshape(icol, irow, -1, order="F").transpose(1, 0, 2).reshape(irow, -1, order="F")

plt.figure(1)
plt.subplot(2, 1, 1)
plt.imshow(before, cmap="gray", vmin=0, vmax=255)
plt.title("Faces as read")
plt.subplot(2, 1, 2)
plt.imshow(after, cmap="gray", vmin=0, vmax=255)
plt.title("Faces normalised")

plt.show()
