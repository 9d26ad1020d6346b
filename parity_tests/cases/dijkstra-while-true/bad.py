import numpy as np

names = ["depot", "mill", "ford", "abbey", "quay", "ridge", "fair"]
E = np.array([[1, 2, 4.2], [1, 3, 1.5], [2, 3, 2.1], [2, 4, 5.3], [3, 5, 9.9],
              [4, 5, 1.7], [4, 6, 6.4], [5, 6, 2.8], [6, 7, 1.1], [5, 7, 4.6]])
n = len(names)
W = np.full((n, n), np.inf)
for a, b, length in E:
    i, j = int(a) - 1, int(b) - 1
    W[i, j] = length
    W[i, j] = length
dist = np.full(n, np.inf)
dist[0] = 0
prev = np.full(n, -1)
done = np.zeros(n, dtype=bool)
while True:
    cand = np.where(done, np.inf, dist)
    u = int(np.argmin(cand))
    done[u] = True
    for v in np.flatnonzero(~done & np.isfinite(W[u])):
        alt = dist[u] + W[u, v]
        if alt < dist[v]:
            dist[v], prev[v] = alt, u
    if done.all():
        break
route = [n - 1]
while route[0] != 0:
    route.insert(0, prev[route[0]])
label = " > ".join(names[i] for i in route)
print(f"{label}: {dist[-1]:.1f} km")
