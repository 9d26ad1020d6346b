import numpy as np

beta, rate = 0.85, 0.04
income = np.array([0.5, 1.2])
Pi = np.array([[0.8, 0.2], [0.1, 0.9]])
nA = 12
assets = np.linspace(0, 3, nA)

# The reward does not change between sweeps: axes are (assets, income, next assets).
cash = (1 + rate) * assets[:, None] + income
spend = cash[:, :, None] - assets
reward = np.full(spend.shape, -np.inf)
reward[spend > 0] = -1 / spend[spend > 0]

V = np.zeros((nA, 2))
gap, sweeps = 1.0, 0
while gap > 1e-3:
    EV = V @ Pi.T
    total = reward + beta * EV.T
    V_new = total.max(axis=2)
    policy = total.argmax(axis=2)
    gap = np.abs(V_new - V).max()
    V = V_new
    sweeps += 1
saving = assets[policy]
consume = cash - saving
mpc = np.diff(consume, axis=0).mean(axis=0) / ((1 + rate) * (assets[1] - assets[0]))
print(f"{sweeps} sweeps, MPC {mpc[0]:.4f} (poor) {mpc[1]:.4f} (rich)")
