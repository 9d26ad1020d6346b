"""What the search may call a mistake."""

import pytest

pytestmark = pytest.mark.octave

REGRESSION = """x = [0.5 1.5 2.5 3.5 4.5]'; y = [0 1 0 1 1]';
X = [ones(5, 1) x];
first = cost([0; 0], X, y);
theta = fminunc(@(t) cost(t, X, y), [0; 0], optimset('GradObj', 'on', 'MaxIter', 400));
ends = [min(x) - 2, max(x) + 2];
plot(ends, theta(1) + theta(2) * ends);
function [J, g] = cost(t, X, y)
h = 1 ./ (1 + exp(-X * t));
J = -mean(y .* log(h) + (1 - y) .* log(1 - h));
g = X' * (h - y) / 5;
end
"""
ITS_PORT = """import matplotlib.pyplot as plt
from scipy.optimize import minimize
def cost(t, X, y):
    h = 1 / (1 + np.exp(-X @ t))
    return -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h))
x = np.arange(5) + 0.5
y = np.array([0, 1, 0, 1, 1])
X = np.c_[np.ones(5), x]
first = cost(np.zeros(2), X, y)
theta = minimize(cost, np.zeros(2), args=(X, y)).x
ends = np.array([x.min(), x.max()])<< + [-2, 2]|>>
plt.plot(ends, theta[0] + theta[1] * ends)
"""


def test_a_right_solver_is_not_blamed_beside_a_mistake_after_it(pair):
    assert [each.variable for each in pair(REGRESSION, ITS_PORT).wrong().divergences] == ["ends"]


def test_a_change_that_makes_no_missing_result_appear_proves_nothing(pair):
    both = pair(
        "function [n, total] = model()\na = sqrt(2:5);\nb = a / 3;\nc = cumsum(b);\nn = numel(c) / 3;\n"
        "total = sum(c);\n",
        "def model():\n    a = 2 * np.sqrt(np.arange(2, 6))\n    b = a / 3\n    c = np.cumsum(b)\n"
        "    return len(c) / 3\n",
    )
    assert both.matches_as_advised() == ["total"]
