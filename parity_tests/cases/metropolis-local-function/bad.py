import math

import numpy as np


def log_posterior(theta, data):
    loglik = -np.log1p((data - theta) ** 2).sum()
    return loglik - theta**2 / 200


def main(seed=0):
    rng = np.random.default_rng(seed)
    data = np.array([1.2, 0.7, 2.9, 1.6, -3.4, 1.1, 0.2, 1.9, 8.5, 1.4])
    n_samp, burn, step_size = 400, 100, 0.9
    theta = 0.0
    lp = log_posterior(theta, data)
    chain = np.zeros(n_samp)
    n_acc = 0
    for s in range(n_samp):
        prop = theta + step_size * rng.normal()
        lp_prop = log_posterior(prop, data)
        if math.log(rng.uniform()) < lp_prop - lp:
            theta, lp = prop, lp
            n_acc += 1
        chain[s] = theta
    kept = chain[burn:]
    post_mean, post_sd = kept.mean(), kept.std(ddof=1)
    print(f"{post_mean:.3f} +/- {post_sd:.3f}, accepted {n_acc / n_samp:.1%}")


main()
