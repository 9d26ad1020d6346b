import numpy as np

A = np.array([[0.92, 0.08], [0.13, 0.87]])
B = np.array([[1 / 6] * 6, [0.09, 0.1, 0.11, 0.08, 0.12, 0.5]])
prior = np.array([0.55, 0.45])
obs = np.array([6, 6, 5, 6, 6, 6, 1, 3, 2, 4, 5, 1, 2, 3, 4, 2, 1, 6, 6, 3, 6, 6, 6, 2, 6]) - 1
T = len(obs)
S = len(A)
logA = np.log(A)
delta = np.zeros((S, T))
psi = np.zeros((S, T), dtype=int)
delta[:, 0] = np.log(prior) + np.log(B[:, obs[0]])
for t in range(1, T):
    scores = delta[:, t - 1, None] + logA
    delta[:, t] = scores.max(axis=0) + np.log(B[:, obs[t]])
    psi[:, t] = scores.argmax(axis=0)
states = np.zeros(T, dtype=int)
states[-1] = delta[:, -1].argmax()
logp = delta[:, -1].max()
for t in range(T - 2, -1, -1):
    states[t] = psi[states[t + 1], t + 1]
n_switch = np.count_nonzero(np.diff(states))
loaded_share = np.mean(states == 1)
print(f"log p = {logp:.4f}, {n_switch} switches, loaded {loaded_share:.2f}")
