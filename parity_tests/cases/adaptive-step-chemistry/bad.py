import numpy as np
import matplotlib.pyplot as plt

a, b = 1, 2.6
f = lambda y: np.array([a + y[0]**2 * y[1] - (b + 1) * y[0], b * y[0] - y[0]**2 * y[1]])


def main():
    t, t_end = 0.0, 7.0
    y = np.array([1.2, 2.5])
    h = 0.05
    tol = 4e-3
    ts, ys = [t], [y.copy()]
    rejected = 0
    while t < t_end - 1e-9:
        h = min(h, t_end - t)
        k1 = f(y)
        k2 = f(y + h * k1)
        err = np.abs(h / 2 * (k2 - k1)).max()
        if err <= tol:
            y += h / 2 * (k1 + k2)
            t += h
            ts.append(t)
            ys.append(y.copy())
            h *= min(2, 0.95 * (tol / err) ** 0.5)
        else:
            rejected += 1
            h *= 0.9 * (tol / err) ** 0.2
    ts, ys = np.array(ts), np.vstack(ys)
    peak = ys[:, 0].max()
    print(f"{len(ts) - 1} steps, {rejected} rejected, peak {peak:.4f}")
    plt.plot(ts, ys)


if __name__ == "__main__":
    main()
