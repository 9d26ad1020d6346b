"""Under --strict, a wrong step with no namesake to differ from is a doubt, though every result agrees."""

import pytest

from parity_tests.parity.pairs import as_advised

pytestmark = pytest.mark.octave

CALL_IN_MATLAB, CALL_IN_PYTHON = "r = f([1.5 2.25 7.1]);\n", "\nr = f(np.array([1.5, 2.25, 7.1]))"

CASES = {
    "a mistyped field": (
        "s.lo = min(x);\ns.hi = max(x);\ns.hi = s.hi * 1.1;\ny = s.lo * 2;",
        "s = {'lo': x.min(), 'hi': x.max()}\ns[<<'hi'|'high'>>] = s['hi'] * 1.1\ny = s['lo'] * 2",
        ("step-lacking", "s.hi"),
    ),
    "a statement that is left out, and overwritten": (
        "t = x * 2;\nt = t + 1;\ny = t(2) - t(1);\nt = x / 3;",
        "t = x * 2\nt <<=|==>> t + 1\ny = t[1] - t[0]\nt = x / 3",
        ("step-lacking", "t"),
    ),
    "zeros of another shape": (
        "v = zeros(0, 3);\ny = numel(v) + x(1);",
        "v = np.zeros(<<(0, 3)|(3, 0)>>)\ny = v.size + x[0]",
        ("step-lacking", "v"),
    ),
    "a missing copy": (
        "a = x * 2;\nb = a;\nb(1) = 0;\ny = max(a) + sum(b);",
        "a = x * 2\nb = a<<.copy()|>>\nb[0] = 0\ny = max(a) + sum(b)",
        ("changed-through-another-name", "a"),
    ),
    "an anonymous function": (
        "g = @(t) t ^ 2 + 0.5;\ny = g(x(3)) - g(x(1));",
        "g = lambda t: t**2 <<+|->> 0.5\ny = g(x[2]) - g(x[0])",
        ("another-step-in-its-place", "g"),
    ),
    "a count of other passes": (
        "c = 0;\nfor k = 1:3\n if x(k) < 2\n  c = c + 1;\n end\nend\ny = c / 7;",
        "c = 0\nfor k in range(3):\n    if x[k] <<< 2|> 3>>:\n        c = c + 1\ny = c / 7",
        ("another-step-in-its-place", ""),
    ),
}


def function_pair(pair, matlab, python):
    body = "".join(f"    {line}\n" for line in python.split("\n"))
    return pair(f"{CALL_IN_MATLAB}function y = f(x)\n{matlab}\nend", f"def f(x):\n{body}    return y\n{CALL_IN_PYTHON}")


@pytest.mark.parametrize("name", CASES)
def test_the_wrong_port_is_in_doubt_and_the_advice_settles_it(pair, name):
    matlab, python, doubt = CASES[name]
    made = function_pair(pair, matlab, python)
    assert made.doubts(strict=True) == [doubt]
    assert made.wrong(strict=True, **as_advised(made.wrong(strict=True))).verdict == "match"


def test_an_argument_that_is_not_passed_on(pair):
    made = pair(
        "r = halve(9.7, 0);\nfunction y = halve(x, depth)\nif x < 1 || depth > 20\n y = x;\nelse\n"
        " y = halve(x / 2, depth + 1);\nend\nend",
        "def halve(x, depth):\n    if x < 1 or depth > 20:\n        y = x\n    else:\n"
        "        y = halve(x / 2, depth<< + 1|>>)\n    return y\nr = halve(9.7, 0)",
    )
    assert made.doubts(strict=True) == [("argument-differs", "depth")]


def test_an_empty_result_keeps_its_width(pair):
    made = pair(
        "A = magic(3) / 7;\nB = A(A(:, 1) > 9, 1:2);",
        "A = np.array([[8, 1, 6], [3, 5, 7], [4, 9, 2]]) / 7\nB = A[A[:, 0] > 9, :<<2|3>>]",
    )
    made.proves()


@pytest.mark.parametrize(
    ("matlab", "python"),
    [
        ("t = x * 2;\nt = t + 1;\ny = sum(t);", "t = x * 2 + 1\ny = t.sum()"),
        ("a = x * 2;\nb = a;\nb(1) = 0;\ny = sum(b) / numel(a);", "a = x * 2\nb = a\nb[0] = 0\ny = b.sum() / len(a)"),
        (
            "M = [x; x];\nv = M(1, :);\nv(2) = 0;\nM(1, :) = v;\ny = sum(M(:));",
            "M = np.array([x, x])\nv = M[0]\nv[1] = 0\nM[0] = v\ny = M.sum()",
        ),
        (
            "g = @(t) t ^ 2 - x(2);\ny = fzero(g, [0 4]);",
            "from scipy.optimize import brentq\ng = lambda t: t**2 - x[1]\ny = brentq(g, 0, 4)",
        ),
    ],
    ids=[
        "folded statements",
        "a shared array that is only measured",
        "a view that is written back",
        "a solver's calls",
    ],
)
def test_a_right_port_raises_no_doubt(pair, matlab, python):
    function_pair(pair, matlab, python).matches(strict=True)
