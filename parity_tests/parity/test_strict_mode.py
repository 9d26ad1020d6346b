"""Under --strict, a slip is named at its own line, whether or not it reaches a result."""

import pytest

pytestmark = pytest.mark.octave


def function_pair(pair, matlab, python):
    """The bodies of `s = model(x)`. A function's own variables are no results, so only a strict check holds them."""
    body = "".join(f"    {line}\n" for line in python.split("\n"))
    return pair(f"function s = model(x)\n{matlab}\nend", f"def model(x):\n{body}    return s\n")


X = [1.5, -2.25, 4.75, -0.5]

UNSEEN_IN_THE_RESULT = {
    "a statement that repeats the one before it": (
        "d = x - 0.3;\nd = abs(d);\ns = sum(d .^ 2);",
        "d = np.array(x) - 0.3\nd = <<np.abs|np.real>>(d)\ns = np.sum(d**2)",
    ),
    "two statements of one value": (
        "c = min(5, 1);\nc = min(c + 1, 1);\ns = sum(x);",
        "c = min(5, 1)\nc = <<min|max>>(c + 1, 1)\ns = sum(x)",
    ),
    "a flag that stays as it was": (
        "neg = false;\nif x(2) < 0\n neg = true;\nend\ns = sum(x);",
        "neg = False\nif x[1] < 0:\n    neg = <<True|False>>\ns = sum(x)",
    ),
    "a branch that only the reference takes": (
        "v = x(2);\nif v < 0\n v = -v;\nend\ns = v ^ 2;",
        "v = x[1]\nif v < <<0|-10>>:\n    v = -v\ns = v**2",
    ),
    "a branch that only the port takes": (
        "v = x(2);\nif v < -10\n v = -v;\nend\ns = v ^ 2;",
        "v = x[1]\nif v < <<-10|0>>:\n    v = -v\ns = v**2",
    ),
    "the right values in the wrong places": (
        "h = zeros(1, 4);\nfor k = 1:4\n h(k) = x(k) ^ 2;\nend\ns = sum(h);",
        "h = np.zeros(4)\nfor k in range(4):\n    h[<<k|k - 1>>] = x[k] ** 2\ns = np.sum(h)",
    ),
    "eigenvalues that stay unsorted after the sort": (
        "[V, D] = eig([4 1 0.5; 1 1 0.2; 0.5 0.2 2.5]);\nd = sort(diag(D));\nG = diag(d);\ns = sum(G(:) .^ 2);",
        "D, V = np.linalg.eig([[4, 1, 0.5], [1, 1, 0.2], [0.5, 0.2, 2.5]])\nd = np.sort(D)\n"
        "G = np.diag(<<d|D>>)\ns = np.sum(G**2)",
    ),
}

BEFORE_THE_WRONG_VALUE = {
    "the start of a sum": (
        "t = zeros(1, 2);\nfor k = 1:4\n t = t + x(k) * [1 3];\nend\ns = t / 7;",
        "t = np.<<zeros|ones>>(2)\nfor k in range(4):\n    t = t + x[k] * np.array([1, 3])\ns = t / 7",
    ),
    "a write to some elements": (
        "s = [0.5 0 0.25] * x(1);\nm = s + 1;\ns(s == 0) = 1;",
        "s = np.array([0.5, 0, 0.25]) * x[0]\nm = s + 1\ns[<<s|m>> == 0] = 1",
    ),
    "a value that only a condition reads": (
        "s = 1;\nfor k = 1:50\n last = s;\n s = (s + 3 / s) / 2;\n if abs(s - last) < 1e-3\n  break\n end\nend",
        "s = 1\nfor k in range(50):\n    last = <<s|-s>>\n    s = (s + 3 / s) / 2\n    if abs(s - last) < 1e-3:\n"
        "        break",
    ),
    "a condition between two ways to one variable": (
        "if x(1) > 1\n s = x(1) / 3;\nelse\n s = x(2) / 3;\nend",
        "if x[0] > <<1|2>>:\n    s = x[0] / 3\nelse:\n    s = x[1] / 3",
    ),
    "a position that later stops the port": (
        "k = numel(x) - 1;\nt = x(k) * 0.3;\ns = t + 1;",
        "k = len(x) <<- 2|+ 2>>\nt = x[k] * 0.3\ns = t + 1",
    ),
    "a write into the wrong array": (
        "row = [1 2 3];\ncol = [3 1 2];\ns = 0;\nfor k = [1 2 1]\n a = row(k);\n b = col(k);\n"
        " s = s + x(a) / x(b);\n col(k) = 4;\nend",
        "row = np.array([0, 1, 2])\ncol = np.array([2, 0, 1])\ns = 0\nfor k in [0, 1, 0]:\n    a = row[k]\n"
        "    b = col[k]\n    s = s + x[a] / x[b]\n    <<col|row>>[k] = 3",
    ),
    "two outputs that are both transposed": (
        "[T, V] = ndgrid(x, [0.3 0.7]);\ns = T + V .^ 2;",
        "T, V = np.meshgrid(x, [0.3, 0.7]<<, indexing='ij'|>>)\ns = T + V**2",
    ),
    "the size of a draw": (
        "r = rand(4, 3);\ns = r .* x(:) + [1 2 3];",
        "r = np.random.rand(4, <<3|1>>)\ns = r * np.array(x)[:, None] + [1, 2, 3]",
    ),
}


@pytest.mark.parametrize("name", UNSEEN_IN_THE_RESULT | BEFORE_THE_WRONG_VALUE)
def test_a_slip_is_named_at_its_line(pair, name):
    function_pair(pair, *(UNSEEN_IN_THE_RESULT | BEFORE_THE_WRONG_VALUE)[name]).proves(X, strict=True)


def test_branches_that_are_taken_in_the_wrong_passes_diverge(pair):
    made = function_pair(
        pair,
        "s = 0;\nfor k = 1:4\n if x(k) > 0\n  g = 1;\n else\n  g = -1;\n end\n s = s + (g * x(k)) ^ 2;\nend",
        "s = 0\nfor k in range(4):\n    if x[k] <<>|<>> 0:\n        g = 1\n    else:\n        g = -1\n"
        "    s = s + (g * x[k]) ** 2",
    )
    assert made.rejects(X, strict=True).verdict == "diverged"


def test_two_exchanged_arguments_are_blamed_on_the_call(pair):
    pair(
        "a = rate(0.3, 0.7);\nb = rate(a, 0.9);\nfunction r = rate(u, v)\nr = u / (1 + v);\nend",
        "def rate(u, v):\n    r = u / (1 + v)\n    return r\na = rate(0.3, 0.7)\nb = rate(<<a, 0.9|0.9, a>>)",
    ).proves(strict=True)


@pytest.mark.parametrize("arguments", ["<<s|x>>, x", "s, <<x|s>>"])
def test_an_argument_of_another_kind_is_blamed_on_the_call(pair, arguments):
    pair(
        "x = [1.5 2.25];\ns = struct('gain', 0.3);\na = scale(s, x);\nfunction r = scale(s, x)\nr = s.gain * x;\nend",
        "def scale(s, x):\n    r = s['gain'] * x\n    return r\n"
        f"x = np.array([1.5, 2.25])\ns = {{'gain': 0.3}}\na = scale({arguments})",
    ).proves(strict=True)


def test_a_fix_is_offered_though_a_step_is_all_rounding_noise(pair):
    made = function_pair(
        pair,
        "c = x / 7 - mean(x / 7);\nrest = sum(c);\ns = std(c) + rest;",
        "x = np.array(x)\nc = (x - np.mean(x)) / 7\nrest = np.sum(c[::-1])\ns = np.std(c<<, ddof=1|>>) + rest",
    )
    assert made.catches([1.3, -2.21, 4.77, -0.59, 0.11], strict=True, fixes=True).fix.after.count("ddof=1") == 1


def test_a_wrong_literal_argument_is_named_though_the_port_then_runs_out_of_draws(pair):
    pair(
        "c = cell(1, 2);\nfor k = 1:2\n c{k} = struct('g', k / 3);\nend\na = walk(c, 3);\n"
        "function r = walk(c, n)\nr = 0;\nfor t = 1:n\n r = r + c{2}.g * rand;\nend\nend",
        "def walk(c, n):\n    r = 0\n    for t in range(n):\n        r = r + c[1]['g'] * np.random.rand()\n"
        "    return r\nc = [{}, {}]\nfor k in range(2):\n    c[k] = {'g': (k + 1) / 3}\na = walk(c, <<3|4>>)",
    ).proves(strict=True)


def test_labelled_numbers_under_the_same_heading_are_a_mistake(pair):
    pair(
        "s = struct('rate', 0.3);\nv = [1.5 2.25];\ndisp('Values');\ndisp(v);",
        "s = {'rate': 0.3}\nv = np.array([1.5, 2.25])\nprint('Values')\nprint(<<v|s>>)",
    ).proves(strict=True)


def test_a_count_that_is_one_less_is_blamed_on_the_call(pair):
    pair(
        "x = [1.5 2.25 4.75];\na = head(x, 2);\nfunction r = head(x, k)\nr = sum(x(1:k));\nend",
        "def head(x, k):\n    r = np.sum(x[:k])\n    return r\nx = np.array([1.5, 2.25, 4.75])\na = head(x, <<2|1>>)",
    ).proves(strict=True)


def test_a_struct_with_a_field_of_another_type_diverges(pair):
    function_pair(
        pair, "t = struct('a', 0.3);\ns = struct('mu', x(1));", "t = {'a': 0.3}\ns = {'mu': <<x[0]|t>>}"
    ).proves(X, strict=True)


@pytest.mark.parametrize("room", ["np.zeros(10)", "np.full(4, np.nan)"])
def test_other_room_for_an_array_is_no_mistake_beside_rounding(pair, room):
    made = function_pair(
        pair,
        "w = hilb(8) \\ ((1:8)' / 3);\nh = zeros(1, 4);\nfor k = 1:4\n h(k) = w(k) * x(k);\nend\ns = sum(h(1:4));",
        "from scipy.linalg import hilbert\nw = np.linalg.solve(hilbert(8), np.arange(1, 9) / 3)\n"
        f"h = {room}\nfor k in range(4):\n    h[k] = w[k] * x[k]\ns = np.sum(h[:4])",
    )
    made.matches(X, strict=True)


def test_a_slip_that_makes_a_loop_endless_is_named(pair):
    made = pair(
        "m = 2.5;\nwhile m > 1.02\n m = 1 + 0.7 * (m - 1);\nend",
        "m = 2.5\nwhile m > 1.02:\n    m = 1 + <<0.7|1.0>> * (m - 1)",
    )
    assert made.proves(strict=True)[1].variable == "m"


def test_a_port_that_only_makes_many_more_passes_runs_to_its_end(pair):
    pair("s = sum(1:50000);", "t = 0\nfor k in range(50001):\n    t += k\ns = t").matches(strict=True)


def test_a_port_that_stops_is_not_blamed_for_a_branch_that_it_has_not_come_to(pair):
    result = pair(
        "a = half(0.3);\nb = half(-0.7);\nfunction r = half(u)\nif u < 0\n r = -u / 2;\nelse\n r = u / 2;\nend\nend",
        "def half(u):\n    if u < 0:\n        r = -u / 2\n    else:\n        r = u / 2\n    return r\n"
        "a = half(0.3)\nb = half([][0])",
    ).check(strict=True)
    assert (result.verdict, result.failure.location.line) == ("error", 9)


def found_without_a_search(result):
    return not any(line.startswith("Kept ") for line in result.explanation)


PLAIN_SLIPS = {
    "another struct as an argument": (
        "s = struct('g', 0.3);\nt = struct('g', 0.7);\na = gain(s);\nb = gain(t);\nc = gain(s);\n"
        "function r = gain(s)\nr = s.g / 3;\nend",
        "def gain(s):\n    r = s['g'] / 3\n    return r\ns = {'g': 0.3}\nt = {'g': 0.7}\n"
        "a = gain(s)\nb = gain(t)\nc = gain(<<s|t>>)",
    ),
    "a field of a struct in a cell": (
        "c = cell(1, 2);\nfor k = 1:2\n c{k} = struct('g', k / 3, 'h', k / 7);\nend\na = c{2}.g + c{1}.h;",
        "c = [{}, {}]\nfor k in range(1, 3):\n    c[k - 1] = {'g': k / <<3|9>>, 'h': k / 7}\na = c[1]['g'] + c[0]['h']",
    ),
    "a flag": (
        "doubled = true;\na = 0.3;\nif doubled\n a = 2 * a;\nend",
        "doubled = <<True|False>>\na = 0.3\nif doubled:\n    a = 2 * a",
    ),
    "a plot alone": (
        "x = [1.5 2.25 4.75];\ny = x / 7;\nz = x / 9;\nplot(x, y);",
        "import matplotlib.pyplot as plt\nx = np.array([1.5, 2.25, 4.75])\ny = x * (1 / 7)\nz = x / 9\n"
        "plt.plot(x, <<y|z>>)",
    ),
}


@pytest.mark.parametrize("slip", PLAIN_SLIPS)
def test_a_plain_slip_is_named_without_a_search(pair, slip):
    made = pair(*PLAIN_SLIPS[slip])
    made.proves(strict=True)
    assert found_without_a_search(made.wrong(strict=True))


def test_a_slip_that_makes_a_loop_with_a_call_in_it_endless_is_named(pair):
    made = pair(
        "m = 2.5;\nwhile m > 1.02\n m = 1 + 0.7 * (m - 1);\n s = total(m);\nend\n"
        "function s = total(m)\ns = 0;\nfor k = 1:20\n s = s + m / k;\nend\nend",
        "def total(m):\n    s = 0\n    for k in range(1, 21):\n        s = s + m / k\n    return s\n"
        "m = 2.5\nwhile m > 1.02:\n    m = 1 + 0.7 * (<<m - 1|m + 1>>)\n    s = total(m)",
    )
    assert made.proves(strict=True)[1].variable == "m"


def test_a_last_update_under_a_new_name_is_a_doubt_and_under_strict_a_mistake(pair):
    made = pair("x = [1.5 2.25] / 7;\nx = x / 3;", "x = np.array([1.5, 2.25]) / 7\nthird = x / 3")
    assert made.matches_as_advised() == ["x"]
    assert made.check(strict=True).verdict == "diverged"


def test_a_struct_in_a_field_that_should_hold_a_number(pair):
    both = pair(
        "function y = model()\noptions = struct('gain', 1.5);\nsetup = struct('order', 2, 'gain', options.gain);\n"
        "y = sqrt(setup.gain);\nend\n",
        """
        def model():
            options = {"gain": 1.5}
            setup = {"order": <<2|options>>, "gain": options["gain"]}
            y = np.sqrt(setup["gain"])
            return y
        """,
    )
    both.proves(strict=True)


@pytest.mark.parametrize(
    "arguments", ["<<A|mask>>, 2", "A, <<2|x>>"], ids=["a mask for a matrix", "a vector for a count"]
)
def test_an_argument_that_stops_the_function_is_blamed_on_the_call(pair, arguments):
    pair(
        "x = [1.5 2.25];\nmask = x > 2;\nA = [1 5; 7 2];\nr = settle(A, 2);\n"
        "function D = settle(A, n)\nD = A - A(:, 1);\nfor k = 1:n\n D = D - mean(D, 2) / 3;\nend\nend",
        "def settle(A, n):\n    D = A - A[:, :1]\n    for k in range(n):\n"
        "        D -= D.mean(axis=1, keepdims=True) / 3\n    return D\n"
        f"x = np.array([1.5, 2.25])\nmask = x > 2\nA = np.array([[1.0, 5], [7, 2]])\nr = settle({arguments})",
    ).proves(strict=True)
