import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage as ndi

rng = np.random.default_rng(6)
img = np.zeros((14, 16))
img[:5, 1:6] = 0.8
img[7:13, 8:15] = 0.7
img += 0.1 * rng.random(img.shape)
salt = rng.random(img.shape) < 0.06
img[salt] = 1
h, w = img.shape
padded = np.pad(img, 1, mode="reflect")
clean = np.median(sliding_window_view(padded, (3, 3)), axis=(2, 3))
bw = clean > 0.5
labels, count = ndi.label(bw.T)  # transposed to number regions column by column
labels = labels.T
areas = np.bincount(labels.ravel())[1:]
brightness = ndi.mean(clean, labels, range(1, count + 1))
print(f"{count} regions, largest {areas.max()} pixels, brightest {brightness.max():.4f}")
