import numpy as np


def model(p, t):
    amp, rate, freq = p
    return amp * np.exp(-rate * t) * np.cos(freq * t)


def jacobian(p, t):
    amp, rate, freq = p
    env = np.exp(-rate * t)
    return np.column_stack([env * np.cos(freq * t), -t * model(p, t), -amp * t * env * np.sin(freq * t)])


t = np.linspace(0, 4, 30)
p_true = np.array([2, 0.7, 3])
y = model(p_true, t) + np.random.normal(0, 0.03, t.size)
p = np.array([0.3, 2.5, 1.2])
damping = 1e-3
yhat = model(p, t)
J = jacobian(p, t)
cost = np.sum((y - yhat) ** 2)
for _ in range(60):
    A = J.T @ J
    g = J.T @ (y - yhat)
    step = np.linalg.solve(A + damping * np.diag(np.diag(A)), g)
    trial = p + step
    trial_cost = np.sum((y - model(trial, t)) ** 2)
    if not trial_cost < cost:
        damping *= 10
        continue
    drop = cost - trial_cost
    p, cost = trial, trial_cost
    yhat, J = model(p, t), jacobian(p, t)
    damping /= 10
    if drop < 1e-5:
        break
sigma2 = cost / (t.size - p.size)
std_err = np.sqrt(sigma2 * np.diag(np.linalg.inv(J.T @ J)))
for value, error in zip(p, std_err):
    print(f"{value:.5f} +- {error:.5f}")
