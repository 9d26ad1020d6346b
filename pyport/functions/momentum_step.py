from pyport.matlab import Matrix


def momentum_step(A: Matrix, change: Matrix, slope: Matrix, step: float, momentum: float) -> tuple[Matrix, Matrix]:
    """One step down the slope, plus a share of the step before."""
    change = momentum * change - step * slope
    A = A + change
    return A, change
