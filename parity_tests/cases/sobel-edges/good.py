import numpy as np
import matplotlib.pyplot as plt
from scipy import ndimage, signal

n = 32
Y, X = np.mgrid[1:n + 1, 1:n + 1]
img = np.where((X - 12) ** 2 + (Y - 14) ** 2 < 49, 0.8, 0.2)
img[21:27, 7:28] = 0.9
img += 0.02 * np.random.randn(n, n)
g = signal.windows.gaussian(5, 1)
G = np.outer(g, g)
G /= G.sum()
blurred = ndimage.convolve(img, G, mode="constant")
Kx = np.array([[1, 0, -1], [2, 0, -2], [1, 0, -1]])
Gx = signal.convolve2d(blurred, Kx, mode="valid")
Gy = signal.convolve2d(blurred, Kx.T, mode="valid")
mag = np.hypot(Gx, Gy)
ang = np.arctan2(Gy, Gx)
thr = mag.mean() + mag.std(ddof=1)
edges = mag > thr
n_edge = edges.sum()
orient, _ = np.histogram(ang[edges], bins=4, range=(-np.pi, np.pi), weights=mag[edges])
orient = orient / orient.sum()
print(n_edge, "edge pixels; first quadrant holds", round(orient[2], 3))
plt.imshow(mag, cmap="gray")
