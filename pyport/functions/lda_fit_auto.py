import numpy as np

from pyport.functions.column_scale import column_scale
from pyport.functions.lda_fit import lda_fit
from pyport.functions.ledoit_wolf import ledoit_wolf
from pyport.matlab import Matrix, Struct, Vector


def lda_fit_auto(X: Matrix, y: Vector, keep: float) -> Struct:
    """Ours: lda_fit, shrunk as far as the number of rows calls for. The units of the columns have no say."""
    n, d = X.shape
    classes = np.unique(y)
    freedom = n - len(classes)
    # The shrinkage fades out, so that with 12 rows for each column the result is Fisher's own.
    need = 1 - (freedom / (12 * d)) ** 2
    if need > 0:
        mu, spread = column_scale(X)
        Z = (X - mu) / spread
        members = (classes[:, None] == y).astype(float)
        R = Z - members.T @ (members @ Z / np.sum(members, axis=1, keepdims=True))
        # Each column's spread within the classes. Its whole spread counts as half a row, so that none is zero.
        s = np.sqrt((np.sum(R**2, axis=0) + 0.5) / (freedom + 0.5))
        a = ledoit_wolf(R / s, freedom)
        # Twice their odds: they aim at the best scatter, and the noise in the class means calls for more.
        model = lda_fit(Z / s, y, keep, need * 2 * a / (1 + a))
        model["mu"] = mu + model["mu"] * s * spread
        model["W"] = model["W"] / (s * spread)[:, None]
    else:
        model = lda_fit(X, y, keep, 0)
    return model
