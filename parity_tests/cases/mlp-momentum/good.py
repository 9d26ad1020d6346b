import numpy as np
from scipy.special import expit


def backprop(net, X, Y):
    n = X.shape[1]
    H = np.tanh(net["W1"] @ X + net["b1"][:, None])
    out = expit(net["W2"] @ H + net["b2"])
    loss = -np.mean(Y * np.log(out) + (1 - Y) * np.log(1 - out))
    d_out = (out - Y) / n
    dH = np.outer(net["W2"], d_out) * (1 - H**2)
    grads = {"W1": dH @ X.T, "b1": dH.sum(axis=1), "W2": H @ d_out, "b2": d_out.sum()}
    return loss, grads


def main():
    rng = np.random.default_rng(1)
    n = 24
    X = rng.uniform(-1, 1, size=(2, n))
    Y = (X[0] * X[1] > 0).astype(float)
    n_hidden = 5
    net = {
        "W1": rng.standard_normal((n_hidden, 2)),
        "b1": np.zeros(n_hidden),
        "W2": 0.5 * rng.standard_normal(n_hidden),
        "b2": 0.0,
    }
    vel = {name: np.zeros_like(value) for name, value in net.items()}
    lr, epochs = 0.4, 40
    losses = []
    for ep in range(1, epochs + 1):
        loss, grads = backprop(net, X, Y)
        losses.append(loss)
        for name in net:
            vel[name] = 0.9 * vel[name] - lr * grads[name]
            net[name] += vel[name]
        if ep % 20 == 0:
            print(f"[epoch {ep}] loss={loss:.5f}")
    weight_norm = np.linalg.norm(net["W1"]) + np.linalg.norm(net["W2"])
    return weight_norm


if __name__ == "__main__":
    main()
