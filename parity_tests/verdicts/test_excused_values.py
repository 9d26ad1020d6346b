"""Wrong values that look like something that is excused: a position, a solver's curve, a clock or rounding."""

import pytest

pytestmark = pytest.mark.octave

MATLAB = "x = [1.5 2.25 4.75 8.5];\nm = mean(x);\n"
PYTHON = "import time\nx = np.array([1.5, 2.25, 4.75, 8.5])\nm = x.mean()\n"
SWING = "[t, y] = ode45(@(t, y) [y(2); -y(1)], [0 9], [1; 0]);\nlast = y(end, 1);\n"
SWUNG = (
    "from scipy.integrate import solve_ivp\ns = solve_ivp(lambda t, y: [y[1], -y[0]], (0, 9), [1, 0], rtol=1e-7)\n"
    "t, last = s.t, s.y[0, -1]\n"
)
MATRIX = "A = [4 1 0.5; 1 9 2; 0.5 2 1];\n", "A = np.array([[4, 1, 0.5], [1, 9, 2], [0.5, 2, 1]])\n"

SCRIPTS = {
    "a balance that is one update short": (
        "b = m;\nfor k = 1:3\n h(k) = b;\n b = b * 1.05;\nend",
        "h = m * 1.05 ** np.arange(3)\nbalance = h[-1]<< * 1.05|>>",
    ),
    "the second element for the first": (
        "y(1) = m / 3;\ny(2) = m / 7;\nstart = y(1);",
        "y = m / np.array([3, 7])\ninitial = y[<<0|1>>]",
    ),
    "a count that equals a constant": (
        "w = 3;\nn = sum(x > 2.25);\nif n > 4, error('many'); end\ny = x / w;",
        "w = 3\nhigh = 0\nfor v in x:\n    if v <<>|>=>> 2.25:\n        high += 1\nif high > 4:\n    raise ValueError\n"
        "y = x / w",
    ),
    "an update that goes to a typo": (
        "total = m / 3;\ntotal = total * 1.2;",
        "total = m / 3\n<<total|totl>> = total * 1.2",
    ),
    "a helper that returns another of its variables": (
        "z = (x - m) / std(x);\nr = corrcoef(z, x .^ 2);",
        "def scaled(v):\n    d = v - m\n    z = d / v.std(ddof=1)\n    return <<z|d>>\n"
        "scores = scaled(x)\nr = np.corrcoef(scores, x**2)",
    ),
    "a size that a counter overwrites": (
        "n = numel(x);\ns = sum(x) / n / 3;",
        "n = len(x)\ns = x.sum() / n / 3\nfor <<k|n>> in range(2):\n    pass",
    ),
    "a point of a solution for its curve": (SWING + "p = y(:, 1);", SWUNG + "p = s.y[<<0|:, 0>>]"),
    "the other state, under a new name": (SWING + "v = y(:, 2);", SWUNG + "speed = s.y[<<1|0>>]"),
    "a curve in another unit, that only a check reads": (
        SWING + "mm = 1000 * y(:, 1);\nif any(mm > 5000), error('far'); end\nv = y(end, 2);",
        SWUNG + "place = <<1000|100>> * s.y[0]\nif any(place > 5000):\n    raise ValueError\nv = s.y[1, -1]",
    ),
    "a root to two digits": (
        "r = fzero(@(t) t ^ 3 - 2 * t - 5, [1 3]);",
        "from scipy.optimize import bisect\nr = bisect(lambda t: t**3 - 2 * t - 5, 1, 3<<|, xtol=0.1>>)",
    ),
    "eigenvalues that are not sorted": (
        MATRIX[0] + "e = sort(eig(A));\ns = sum(e);",
        MATRIX[1] + "e = <<np.sort|np.array>>(np.linalg.eigvals(A))\ns = e.sum()",
    ),
    "a last point just outside a table": (
        "q = (0:3) / 10;\nv = interp1([0 0.3], x(1:2), q);",
        "q = np.arange(4) <</ 10|* 0.1>>\nv = np.interp(q, [0, 0.3], x[:2], right=np.nan)",
    ),
    "a tie beside singular values": (
        MATRIX[0] + "s = svd(A);\nt = (0:10) / 10;\nn = s(1) * sum(t <= 0.3);",
        MATRIX[1] + "s = np.linalg.svd(A)[1]\nt = np.arange(11) <</ 10|* 0.1>>\nn = s[0] * np.sum(t <= 0.3)",
    ),
    "a tie beside eigenvalues that come with their vectors": (
        MATRIX[0] + "[V, D] = eig(A);\nt = (0:10) / 10;\nn = D(1, 1) * sum(t <= 0.3);",
        MATRIX[1] + "D, V = np.linalg.eigh(A)\nt = np.arange(11) <</ 10|* 0.1>>\nn = D[0] * np.sum(t <= 0.3)",
    ),
    "a tie beside singular values that come with their vectors": (
        MATRIX[0] + "[U, S, V] = svd(A);\nt = (0:10) / 10;\nn = S(1, 1) * sum(t <= 0.3);",
        MATRIX[1]
        + "U, S, V = np.linalg.svd(A)\nV = V.T\nt = np.arange(11) <</ 10|* 0.1>>\nn = S[0] * np.sum(t <= 0.3)",
    ),
    "keys in another letter case": (
        "c = containers.Map();\nc(lower('FIG')) = m / 3;",
        "c = {'FIG'<<.lower()|>>: m / 3}",
    ),
}

FUNCTIONS = {
    "years in a field": ("r.years = 1999 + find([5 1 6] < 2);", "{'years': <<2000|1999>> + np.flatnonzero([0, 1, 0])}"),
    "a range in a field": ("r.years = 1:3;\nr.rate = sqrt(2);", "{'years': np.arange(3)<< + 1|>>, 'rate': 2**0.5}"),
    "a row from 1 and a column from 0": (
        "[i, j] = find([0 0 0; 0 0 1]);\nr.row = i;\nr.column = j;",
        "{'row': 2, 'column': <<3|2>>}",
    ),
    "a count beside a position": ("[~, at] = max([1 5 2]);\nr = {at, sum([1 5 2] > 1)};", "[2, <<2|1>>]"),
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script(pair, name):
    matlab, python = SCRIPTS[name]
    pair(MATLAB + matlab, PYTHON + python).rejects()


@pytest.mark.parametrize("name", FUNCTIONS)
def test_an_output(pair, name):
    matlab, python = FUNCTIONS[name]
    assert len(pair(f"function r = model()\n{matlab}", f"def model():\n    return {python}").doubts()) == 1


def test_a_position_from_zero_among_other_items_is_no_mistake(pair):
    both = pair(
        "function r = model()\n[top, at] = max([1 5.5 2]);\nr = {top, at};", "def model():\n    return [5.5, 1]"
    )
    assert [doubt.rule for doubt in both.check().doubts] == ["position-or-count"]


def test_the_row_of_a_result_that_a_tie_tips_is_no_match(pair):
    result = pair("t = (0:10) / 10;\nn = sum(t(t <= 0.3));", "t = np.arange(11) * 0.1\nn = t[t <= 0.3].sum()").check()
    assert {row.variable: row.status for row in result.rows} == {"t": "match", "n": "inconclusive"}


def test_an_update_may_have_a_new_name_if_the_port_goes_on_with_it(pair):
    both = pair(MATLAB + "x = x / 3;\ns = sum(x);", PYTHON + "third = x / 3\ns = third.sum()")
    assert both.matches().paired_by_value == {"x": "third"}


def test_an_age_is_no_clock_reading(pair):
    both = pair(MATLAB + "c = clock;\nage = c(1) - 1985;", PYTHON + "age = time.localtime()[1] - 1985")
    assert both.matches_as_advised() == ["age"]


def test_a_text_with_a_time_and_a_result_is_no_clock_reading(pair):
    both = pair(
        "function [m, s] = model()\ntic;\nm = sqrt(2);\ns = sprintf('%.3f in %.3f s', m, toc);",
        "def model():\n    return 2**0.5, '9.999 in 0.001 s'",
    )
    assert both.matches_as_advised() == ["s"]
