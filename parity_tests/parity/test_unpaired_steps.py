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
        ("returns-otherwise", "g"),
    ),
    "an anonymous function of another size": (
        "g = @(A) sum(A, 2);\ny = sum(g([x; 2 * x]));",
        "g = lambda A: A.sum(axis=<<1|0>>)\ny = g(np.array([x, 2 * x])).sum()",
        ("returns-otherwise", "g"),
    ),
    "the argument of an anonymous function": (
        "g = @(d) sum(d .^ 2);\ny = g(x - 2);",
        "g = lambda d: np.sum(d**2)\ny = g(<<x - 2|2 - x>>)",
        ("argument-differs", "d"),
    ),
    "a statement whose value is thrown away": (
        "x = x - max(x);\nx = exp(x) / sum(exp(x));\ny = x(1);",
        "<<x = x|x>> - x.max()\nx = np.exp(x) / np.exp(x).sum()\ny = x[0]",
        ("step-lacking", "x"),
    ),
    "room to spare that is read": (
        "d = zeros(1, 3);\nfor k = 1:3\n d(k) = x(k) / 7;\nend\ny = max(d);",
        "d = np.zeros(<<3|4>>)\nfor k in range(3):\n    d[k] = x[k] / 7\ny = d.max()",
        ("step-lacking", "d"),
    ),
    "structs in other places": (
        "for k = 1:3\n s(k).a = x(k) / 7;\nend\ny = sum([s.a]);",
        "s = [{} for _ in x]\nfor k in range(3):\n    s[<<k|k - 1>>]['a'] = x[k] / 7\ny = sum(each['a'] for each in s)",
        ("step-lacking", "s"),
    ),
    "a loop that is one pass short": (
        "y = 0;\nfor k = 1:3\n if x(k) < 7\n  y = y + x(k) / 7;\n end\nend",
        "y = 0\nfor k in range(<<3|2>>):\n    if x[k] < 7:\n        y = y + x[k] / 7",
        ("path-differs", ""),
    ),
    "a statement that is indented into a loop": (
        "s = 0;\nfor k = 1:3\n s = s + x(k);\nend\ny = s / 7;",
        "s = 0\nfor k in range(3):\n    s = s + x[k]\n<<|    >>y = s / 7",
        ("path-differs", "y"),
    ),
    "a branch that changes nothing": (
        "y = mean(x);\nif any(x < 0)\n y = abs(y);\nend",
        "y = x.mean()\nif np.any(x <<<|>>> 0):\n    y = abs(y)",
        ("path-differs", "y"),
    ),
    "a condition that is the wrong way round": (
        "c = 0;\nfor k = 1:2\n if x(k) > 2\n  c = c + 1;\n end\nend\ny = c / 7;",
        "c = 0\nfor k in range(2):\n    if x[k] <<>|<>> 2:\n        c = c + 1\ny = c / 7",
        ("path-differs", "c"),
    ),
    "a parameter that is not assigned again": (
        "x = sort(x, 'descend');\ny = sum(x);",
        "<<x = |>>np.sort(x)[::-1]\ny = x.sum()",
        ("step-lacking", "x"),
    ),
    "a count that is one less, for an anonymous function": (
        "g = @(n) floor(n / 2);\ny = g(numel(x)) / 7;",
        "g = lambda n: n // 2\ny = g(len(x)<<| - 1>>) / 7",
        ("argument-differs", "n"),
    ),
    "another text for an anonymous function": (
        "g = @(s) numel(s);\ny = g('ann') / 7;",
        "g = lambda s: len(s)\ny = g(<<'ann'|'bob'>>) / 7",
        ("argument-differs", "s"),
    ),
    "an anonymous function whose wrong value the reference has elsewhere": (
        "g = @(a) a - 2;\nd = 2 - x;\ny = norm(g(x)) + d(1);",
        "g = lambda a: <<a - 2|2 - a>>\nd = 2 - x\ny = np.linalg.norm(g(x)) + d[0]",
        ("returns-otherwise", "g"),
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


def test_a_count_of_other_passes(pair):
    made = function_pair(
        pair,
        "c = 0;\nfor k = 1:3\n if x(k) < 2\n  c = c + 1;\n end\nend\ny = c / 7;",
        "c = 0\nfor k in range(3):\n    if x[k] <<< 2|> 3>>:\n        c = c + 1\ny = c / 7",
    )
    assert made.doubts(strict=True) == [("path-differs", "c"), ("another-step-in-its-place", "")]


def test_a_call_of_the_wrong_anonymous_function(pair):
    made = function_pair(
        pair,
        "g = @(t) t ^ 2;\nh = @(t) t ^ 3;\ny = g(x(1)) + h(x(2)) + g(1);",
        "g = lambda t: t**2\nh = lambda t: t**3\ny = g(x[0]) + h(x[1]) + <<g|h>>(1)",
    )
    assert made.doubts(strict=True) == [("path-differs", "g"), ("path-differs", "h")]


def test_an_argument_that_is_not_passed_on(pair):
    made = pair(
        "r = halve(9.7, 0);\nfunction y = halve(x, depth)\nif x < 1 || depth > 20\n y = x;\nelse\n"
        " y = halve(x / 2, depth + 1);\nend\nend",
        "def halve(x, depth):\n    if x < 1 or depth > 20:\n        y = x\n    else:\n"
        "        y = halve(x / 2, depth<< + 1|>>)\n    return y\nr = halve(9.7, 0)",
    )
    assert made.doubts(strict=True) == [("argument-differs", "depth")]


@pytest.mark.parametrize("returned", ["return <<z|x>>", "<<return |>>z"])
def test_a_function_that_returns_something_else(pair, returned):
    made = pair(
        "x = [1.5 2.25];\ny = mean(x);\nif isempty(g(x))\n y = 0;\nend\nfunction z = g(x)\nz = x / 7;\nend",
        f"def g(x):\n    z = x / 7\n    {returned}\nx = np.array([1.5, 2.25])\ny = x.mean()\n"
        "if not np.size(g(x)):\n    y = 0",
    )
    assert [rule for rule, _ in made.doubts(strict=True)] == ["returns-otherwise"]


@pytest.mark.parametrize(
    ("outputs", "matlab", "returned"),
    [
        ("z", "z = sum(A(:) > 0);", "np.sum(A > <<0|1>>)"),
        ("z", "z = 2 * A';", "2 * A<<.T|>>"),
        ("z", "z = pi * A(1);", "<<np.pi|3.141592>> * A[0, 0]"),
        ("[z, v]", "v = A(3) / 7;\nz = sqrt(v);", "<<np.sqrt(A[0, 1] / 7)|A[0, 1] / 7>>, A[0, 1] / 7"),
    ],
    ids=["one less", "transposed", "a short constant", "one output twice"],
)
def test_a_returned_value_is_held_to_its_form_and_digits(pair, outputs, matlab, returned):
    pair(
        f"y = sqrt(2) * ~isempty(g([1 2; 3 4]));\nfunction {outputs} = g(A)\n{matlab}\nend",
        f"def g(A):\n    return {returned}\ny = np.sqrt(2) * (np.size(g(np.array([[1, 2], [3, 4]]))) > 0)",
    ).rejects(strict=True)


def test_an_argument_is_held_to_ten_digits(pair):
    made = pair(
        "a = g(pi) / 7;\nfunction z = g(p)\nz = round(4 * p);\nend",
        "def g(p):\n    z = round(4 * p)\n    return z\na = g(<<np.pi|3.1415927>>) / 7",
    )
    assert made.doubts(strict=True) == [("argument-differs", "p")]


def test_both_ends_of_a_stretch_may_count_from_zero(pair):
    pair(
        "a = g([4 8 15 16] / 7, 2, 4);\nfunction s = g(x, first, last)\ns = sum(x(first:last));\nend",
        "def g(x, first, last):\n    s = x[first : last<< + 1|>>].sum()\n    return s\n"
        "a = g(np.array([4, 8, 15, 16]) / 7, 1, 3)",
    ).proves(strict=True)


def test_one_more_call_of_a_recursion(pair):
    made = pair(
        "r = f(5);\nfunction y = f(n)\nif n <= 1\n y = 1;\nelse\n y = n * f(n - 1);\nend\nend",
        "def f(n):\n    if n <<<=|<>> 1:\n        y = 1\n    else:\n        y = n * f(n - 1)\n    return y\nr = f(5)",
    )
    assert made.doubts(strict=True) == [("path-differs", "")]


def test_a_renamed_parameter_is_held_to_its_place_though_a_solver_follows(pair):
    made = pair(
        "m = cap(2.5, 20);\nr = integral(@(t) t .^ m, 0, 1);\nfunction y = cap(x, lambda)\ny = min(x, lambda);\nend",
        "from scipy.integrate import quad\ndef cap(x, lam):\n    y = min(x, lam)\n    return y\n"
        "m = cap(2.5, <<20|10>>)\nr = quad(lambda t: t**m, 0, 1)[0]",
    )
    assert made.doubts(strict=True) == [("argument-differs", "lambda")]


def test_the_end_of_a_range_is_a_count_and_no_index(pair):
    made = function_pair(pair, "n = numel(x);\ny = min(x(1:n)) / 7;", "n = x.size<<| - 1>>\ny = x[:n].min() / 7")
    made.proves(strict=True)


def test_two_solvers_are_compared_where_they_call_with_the_same_arguments(pair):
    pair(
        "r = fzero(@(x) f(x, 2), [0 3]);\nfunction y = f(x, a)\ny = (x ^ 2 - a) / a;\nend",
        "from scipy.optimize import brentq\ndef f(x, a):\n    y = (x**2 - a) <</|*>> a\n    return y\n"
        "r = brentq(lambda x: f(x, 2), 0, 3)",
    ).proves(strict=True)


def test_a_slip_in_an_anonymous_function_is_not_blamed_on_its_caller(pair):
    made = function_pair(
        pair,
        "g = @(t) 3 * t ^ 2 - 2;\ny = 1;\nfor k = 1:3\n d = x(k) / g(y);\n y = y + d;\nend",
        "g = lambda t: 3 * t**2 <<-|+>> 2\ny = 1\nfor k in range(3):\n    d = x[k] / g(y)\n    y = y + d",
    )
    made.proves(strict=True)


def test_an_empty_result_keeps_its_width(pair):
    made = pair(
        "A = magic(3) / 7;\nB = A(A(:, 1) > 9, 1:2);",
        "A = np.array([[8, 1, 6], [3, 5, 7], [4, 9, 2]]) / 7\nB = A[A[:, 0] > 9, :<<2|3>>]",
    )
    made.proves()


@pytest.mark.parametrize(
    ("matlab", "python"),
    [
        ("t = x * 2;\ny = sum(t + 1);", "y = (x * 2 + 1).sum()"),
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
        "a temporary that is folded in",
        "a shared array that is only measured",
        "a view that is written back",
        "a solver's calls",
    ],
)
def test_a_right_port_raises_no_doubt(pair, matlab, python):
    function_pair(pair, matlab, python).matches(strict=True)


def test_a_function_that_the_port_never_calls_is_not_said_to_return_nothing(pair):
    made = pair(
        "x = [1.5 2.25];\ny = sum(g(x));\nfunction z = g(x)\nz = x / 7;\nend",
        "def g(x):\n    z = x / 7\n    return z\nx = np.array([1.5, 2.25])\ny = np.sum(<<g(x)|x / 7>>)",
    )
    assert [rule for rule, _ in made.doubts(strict=True)] == ["path-differs"]
