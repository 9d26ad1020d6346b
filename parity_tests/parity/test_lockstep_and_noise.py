"""Each statement is judged alone, against the rounding noise measured at that statement of the reference."""

import pytest

from parity_tests.parity.pairs import allowed, places

pytestmark = pytest.mark.octave

X = "x = [1.5 2.25 4.75 8.5];\n", "x = np.array([1.5, 2.25, 4.75, 8.5])\n"
HILBERT = (
    "H = hilb({n});\nb = (1:{n})' / 3;\n",
    "import scipy.linalg as sl\nH = sl.hilbert({n})\nb = np.arange(1, {n} + 1) / 3\n",
)
CHAOS = (
    "v = 0.3;\nfor i = 1:200\n v = 3.9 * v * (1 - v);\nend",
    "v = 0.3\nfor i in range(200):\n    v = 3.9 * (v - v * v)<<| + 1e-9>>",
)


def test_one_check_finds_every_independent_mistake_and_no_consequence(pair):
    result = pair(
        X[0] + "m = mean(x);\nc = x - m;\ns = std(c);\nz = c / s;\nk = max(z);\nr = k * 2;",
        X[1] + "m = np.median(x)\nc = x - m\ns = c.std()\nz = c / s\nk = z.min()\nr = k * 2",
    ).check()
    assert places(result) == [("m", 2, 3), ("s", 4, 5), ("k", 6, 7)]


def test_a_statement_that_is_wrong_in_every_pass_is_reported_once(pair):
    _, wrong = pair(
        X[0] + "s = 1;\nfor i = 1:4\n s = s + x(i);\nend", X[1] + "s = 1\nfor i in range(4):\n    s = s <<+|*>> x[i]"
    ).proves()
    assert wrong.iteration == (("i", 1),)


def test_a_step_that_agreed_in_the_free_run_is_no_mistake(pair):
    result = pair(X[0] + "h = x / 2;\ny = h * 2 + 1;\nz = y + 1;", X[1] + "h = x / 4\ny = h * 4 + 1\nz = y + 2").check()
    assert "z" in [each.variable for each in result.divergences]
    assert "y" not in [each.variable for each in result.divergences]


def test_a_mistake_that_later_crashes_the_port_is_named(pair):
    pair(X[0] + "y = x(1:3);\nz = y + [1 2 3];", X[1] + "y = x[:<<3|2>>]\nz = y + [1, 2, 3]").proves()


def test_drift_is_said_where_each_step_is_right(pair):
    result, _ = pair(*CHAOS).proves()
    assert "drifts" in result.summary


def test_a_strict_check_never_says_that_every_result_agrees_while_one_differs(pair):
    result = pair(X[0] + "d = x - 1;\ns = sum(d .^ 2);", X[1] + "d = 1 - x\ns = sum(d**2)").check(strict=True)
    assert (result.verdict, places(result)) == ("diverged", [("d", 2, 3)])
    assert result.summary.startswith("The port goes wrong at `d`")


def test_an_ill_conditioned_solve_passes_within_its_floor(pair):
    matlab, python = (each.format(n=8) for each in HILBERT)
    result, _ = pair(matlab + "w = H \\ b;", python + "w = np.linalg.solve(H<<| + 1e-12 * np.eye(8)>>, b)").proves()
    assert "noise" in allowed(result, "w")


def test_a_floor_belongs_to_one_statement(pair):
    matlab, python = (each.format(n=8) for each in HILBERT)
    pair(matlab + "w = H \\ b;\nu = w * 2;", python + "w = np.linalg.solve(H, b)\nu = w * <<2|2.000000001>>").proves()


def test_an_unstable_port_cannot_widen_its_own_tolerance(pair):
    pair(
        "x = 1e6 + [0.1 0.7 0.4 0.9];\nv = mean((x - mean(x)) .^ 2);",
        "x = 1e6 + np.array([0.1, 0.7, 0.4, 0.9])\nv = <<x.var()|np.mean(x**2) - x.mean() ** 2>>",
    ).proves()


def test_a_nudge_spares_halves(pair):
    pair(
        "x = [0.5 1.5 2.5];\ny = round(x) / 3;",
        "x = np.array([0.5, 1.5, 2.5])\ny = <<np.floor(x + 0.5)|np.round(x)>> / 3",
    ).proves()


def test_a_nudge_keeps_ties(pair):
    pair(
        "x = [0.1 0.7 0.1 0.7];\ny = (x >= x(2)) .* x / 3;",
        "x = np.array([0.1, 0.7, 0.1, 0.7])\ny = (x <<>=|> >> x[1]) * x / 3",
    ).proves()


def test_a_nudge_keeps_symmetry(pair):
    matlab, python = (each.format(n=4) for each in HILBERT)
    pair(matlab + "d = eig(H);", python + "d = np.linalg.eigvalsh(H)<<|[::-1]>>").proves()


def test_a_solvers_matrix_is_nudged_even_when_it_is_integer(pair):
    pair(
        "V = vander(1:9);\nb = (1:9)' .^ 2 + [1 0 0 1 0 0 0 1 0]';\nw = V \\ b;",
        "V = np.vander(np.arange(1.0, 10))\nb = np.arange(1, 10) ** 2 + [1, 0, 0, 1, 0, 0, 0, 1, 0]\n"
        "w = np.linalg.inv(V) @ <<b|(b + 1e-3)>>",
    ).proves()


def test_an_integer_result_gets_no_floor(pair):
    pair("a = 0.3;\nb = 0.1;\nn = floor(a / b);", "a = 0.3\nb = 0.1\nn = <<np.floor|round>>(a / b)").proves()


def test_a_large_difference_that_only_a_floor_explains_is_inconclusive(pair):
    matlab, python = (each.format(n=11) for each in HILBERT)
    result = pair(matlab + "w = H \\ b;", python + "w = np.linalg.solve(H[::-1, ::-1], b[::-1])[::-1]").check()
    assert (result.verdict, "`w`" in result.summary) == ("inconclusive", True)


def test_a_value_that_is_itself_rounding_noise_passes(pair):
    pair(
        "x = sin(1:50);\nr = sum(x - mean(x));",
        "x = np.sin(np.arange(1, 51))\nr = x.sum() - 50 * x.mean() + 1e-16<<| + 1e-9>>",
    ).proves()


def test_a_floor_does_not_grow_with_the_passes_of_a_loop(pair):
    _, wrong = pair(CHAOS[0], CHAOS[1].replace("1e-9", "1e-9 * (i == 189)")).proves()
    assert wrong.iteration == (("i", 190),)


def test_measuring_a_floor_does_not_write_the_users_output_again(pair, tmp_path):
    matlab, python = (each.format(n=8) for each in HILBERT)
    result = pair(
        matlab + "f = fopen('log.txt', 'a');\nfprintf(f, 'ran');\nfclose(f);\nw = H \\ b;",
        python + "with open('log.txt', 'a') as f:\n    f.write('ran')\nw = np.linalg.solve(H, b)",
    ).matches()
    assert "noise" in allowed(result, "w")
    assert result.reference.files == result.port.files == {"log.txt": b"ran"}
    assert not (tmp_path / "log.txt").exists()


ODD_PASSES = {
    "a chaotic one": (
        "r = [2.5 2.7 3.99 2.9 2.2];\nfor i = 1:5\n x = 0.3;\n for k = 1:100\n  x = r(i) * x * (1 - x);\n end\n"
        " v(i) = x;\nend",
        "r = np.array([2.5, 2.7, 3.99, 2.9, 2.2])\nv = np.full(5, 0.3)\nfor k in range(100):\n"
        "    v = r * (v - v * v)<<| * (1 + (r == 2.7) / 1e6)>>",
    ),
    "one that loses its digits": (
        "z = sin(1:20);\nfor k = 1:1200\n d = z + 1e7 * (k == 777);\n v(k) = mean(d .^ 2) - mean(d) ^ 2;\nend",
        "z, v = np.sin(np.arange(1, 21)), np.zeros(1200)\nfor k in range(1, 1201):\n    d = z + 1e7 * (k == 777)\n"
        "    v[k - 1] = (d @ d - d.sum() ** 2 / 20) / 20<<| + (k == 300) / 1e6>>",
    ),
}


@pytest.mark.parametrize(("matlab", "python"), ODD_PASSES.values(), ids=ODD_PASSES)
def test_a_sensitive_pass_is_a_doubt_and_excuses_no_other(pair, matlab, python):
    both = pair(matlab, python)
    right = both.check()
    assert (right.verdict, right.doubts[0].rule, right.doubts[0].subject) == ("inconclusive", "too-sensitive", "v")
    assert both.wrong().verdict == "diverged"
