import numpy as np

from pyport.matlab import Matrix, Vector, eps, svd


def pca(X: Matrix) -> tuple[Matrix, Matrix, Vector, Vector, Vector]:
    """Stands in for the Statistics Toolbox's pca, with its default options."""
    n, p = X.shape
    k = min(n - 1, p)
    Xc = X - np.mean(X, axis=0)
    _, S, V = svd(Xc)
    latent = np.diag(S[:k, :k]) ** 2 / (n - 1)
    # Entries that tie up to rounding count as equal, so that the first wins on every machine.
    lead = np.argmax(np.abs(V[:, :k]) >= (1 - 1e-9) * np.max(np.abs(V[:, :k]), axis=0), axis=0)
    coeff = V[:, :k] * np.sign(V[lead, np.arange(k)])
    score = Xc @ coeff
    q = np.sum(latent > max(n - 1, p) * eps * latent[0])  # components without variance have no standard score
    tsquared = np.sum(score[:, :q] ** 2 / latent[:q], axis=1)
    explained = 100 * latent / np.sum(latent)
    return coeff, score, latent, tsquared, explained
