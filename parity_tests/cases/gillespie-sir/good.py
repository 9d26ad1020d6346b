import numpy as np

N = 40
beta = 1.8
gam = 0.6
n_runs = 5


def outbreak(rng):
    S, I, R = N - 3, 3, 0
    t = 0.0
    top = I
    while I > 0:
        rates = (beta * S * I / N, gam * I)
        total = sum(rates)
        tau = -np.log(rng.random()) / total
        t += tau
        if rng.random() * total < rates[0]:
            S, I = S - 1, I + 1
        else:
            I, R = I - 1, R + 1
        top = max(top, I)
    return R, t, top


rng = np.random.default_rng(8)
results = [outbreak(rng) for _ in range(n_runs)]
final_size, duration, peak_i = map(np.array, zip(*results))
major = final_size > N / 4
attack = final_size[major].mean() / N
print(f"Attack rate {attack:.3f}, median duration {np.median(duration):.3f}, worst peak {peak_i.max()}")
