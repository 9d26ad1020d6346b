import numpy as np

from pyport.matlab import Matrix


def shrink_scatter(Sw: Matrix, Sb: Matrix, shrinkage: float, d: int) -> Matrix:
    """A within-class scatter that can be inverted: Sw pulled towards a sphere of the same trace."""
    S = (1 - shrinkage) * Sw + shrinkage * np.trace(Sw) / d * np.eye(len(Sw))
    # Each variable is measured against its own spread, so that its unit has no say.
    spread = np.maximum(np.diag(S), 1e-12 * np.diag(Sb))
    spread[spread == 0] = 1
    # Ours: a scatter that is still singular gets a trace of its diagonal, where the textbook's LDA would stop.
    if np.min(np.linalg.eigvalsh(S / np.outer(np.sqrt(spread), np.sqrt(spread)))) < 1e-10:
        S = S + 1e-6 * np.diag(spread)
    return S
