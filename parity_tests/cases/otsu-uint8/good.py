import numpy as np

cols, rows = np.meshgrid(np.arange(1, 25), np.arange(1, 19))
scene = (90 + 35 * np.exp(-((cols - 8) ** 2 + (rows - 7) ** 2) / 21)
         + 28 * np.exp(-((cols - 18) ** 2 + (rows - 12) ** 2) / 13))
I = np.round(scene + 3 * np.random.randn(*scene.shape)).astype(np.uint8)
lo, hi = float(I.min()), float(I.max())
J = np.round(255 * ((I - lo) / (hi - lo)) ** 0.8).astype(np.uint8)
counts = np.bincount(J.ravel(), minlength=256)
p = counts / J.size
levels = np.arange(256)
best_var = 0
thresh = 0
for k in range(255):
    if not counts[k]:
        continue
    w0 = p[:k + 1].sum()
    m0 = np.average(levels[:k + 1], weights=p[:k + 1])
    m1 = np.average(levels[k + 1:], weights=p[k + 1:])
    between = w0 * (1 - w0) * (m0 - m1) ** 2
    if between > best_var:
        best_var, thresh = between, k
mask = J > thresh
area = int(mask.sum())
centroid = (cols[mask].mean(), rows[mask].mean())
print("Threshold %d, area %d, centre (%.2f, %.2f)" % (thresh, area, *centroid))
