"""What each side ends with decides the verdict: outputs, arguments, files, prints and plots."""

import re

import numpy as np
import pytest

from pyport.report.terminal import as_text

pytestmark = pytest.mark.octave

X = "x = [1.5 2.25 4.75 8.5];\nm = mean(x);\n", "x = np.array([1.5, 2.25, 4.75, 8.5])\nm = x.mean()\n"
ARGUMENT = np.array([4.75, 1.5, 8.5, 2.25])

MISSING = {
    "variable": ("s = std(x);", "`s`"),
    "field": ("r.s = std(x);", "`r.s`"),
    "print": ("fprintf('%.4f\\n', std(x) / m);", "model.m:3"),
    "echo": ("std(x)", "model.m:3"),
    "plot": ("plot(cumsum(x))", "model.m:3"),
    "file": ("csvwrite('out.csv', x / m);", "out.csv"),
    "text file": ("f = fopen('a.txt', 'w');\nfprintf(f, '%.3f', m / 3);\nfclose(f);", "a.txt"),
    "file in a folder": ("mkdir('out');\nsave('out/x.mat', 'x');", "x.mat"),
}


def advised(result):
    """The name in the message's `--ignore NAME`."""
    assert result.verdict == "inconclusive", as_text(result)
    return re.search(r"--ignore (\S+)\.", result.summary)[1]


@pytest.mark.parametrize(("matlab", "words"), MISSING.values(), ids=MISSING)
def test_a_result_that_the_port_lacks_is_inconclusive_until_it_is_ignored_as_advised(pair, matlab, words):
    both = pair(X[0] + matlab, X[1].replace("mean", "<<mean|max>>"))
    result = both.check()
    assert words in result.summary
    both.proves(ignore=[advised(result)])


def test_a_missing_output_is_ignored_as_advised(pair):
    both = pair("function [m, s] = model(x)\nm = mean(x);\ns = std(x);", "def model(x):\n    return x.<<mean|max>>()")
    assert advised(both.check(ARGUMENT)) == "s"
    both.proves(ARGUMENT, ignore=["s"])


def test_a_name_is_mapped_as_advised(pair):
    both = pair(X[0] + "n = sum(x > 2);", X[1] + "count = <<3|2>>")
    assert "--map n=NAME" in both.check().summary
    both.proves(rename={"n": "count"})


def test_a_file_under_another_name_with_other_numbers_answers_for_nothing(pair):
    assert advised(pair(X[0] + "csvwrite('a.csv', x / m);", X[1] + "np.savetxt('b.csv', x * m)").check()) == "a.csv"


def test_a_line_that_only_the_reference_prints_is_blamed_on_the_two_headers(pair):
    _, wrong = pair(
        X[0] + "for i = 1:4\n fprintf('v %.3f\\n', x(i) / 3);\nend",
        X[1] + "for i in range(<<4|3>>):\n    print(f'v {x[i] / 3:.3f}')",
    ).proves()
    assert (wrong.kind, wrong.matlab.line) == ("control", 3)


def test_a_result_that_agreed_is_lost_when_its_name_becomes_a_loop_counter(pair):
    pair(
        X[0] + "k = sum(x);\ns = 0;\nfor i = 1:3\n s = s + i;\nend",
        X[1] + "k = x.sum()\ns = 0\nfor <<i in range(1, 4):  s = s + i|k in range(1, 4):  s = s + k>>",
    ).proves()


def test_a_function_that_changes_its_argument_diverges(pair):
    result = pair(
        "function m = model(x)\nx = sort(x);\nm = x(2);",
        "def model(x):\n    <<x = np.sort(x)|x.sort()>>\n    return x[1]",
    ).rejects(ARGUMENT)
    assert [(each.kind, each.python.line) for each in result.divergences] == [("argument", 3)]


def test_an_intermediate_that_differs_is_a_doubt_unless_the_check_is_strict(pair):
    both = pair(X[0] + "d = x - m;\ns = sum(d .^ 2);", X[1] + "d = <<x - m|m - x>>\ns = sum(d**2)")
    assert both.doubts() == [("intermediate-differs", "d")]
    result, wrong = both.proves(strict=True)
    assert (wrong.variable, result.working, result.options["strict"]) == ("d", [], True)


SHOWN = {
    "logged": (
        "fprintf('sd %.4f\\n', std(x));",
        "import logging\nlogging.basicConfig(level='INFO', format='%(asctime)s %(message)s')\n"
        "logging.info('sd %.4f', x.std(ddof=<<1|0>>))",
        "print",
    ),
    "text in another format": (
        "csvwrite('out.csv', x / 3);",
        "np.savetxt('out.csv', [x / <<3|4>>], delimiter=',')",
        "file",
    ),
    "text written piece by piece": (
        "f = fopen('out.txt', 'w');\nfprintf(f, 'third %.3f\\n', m / 3);\nfclose(f);",
        "with open('out.txt', 'w') as f:\n    f.write(f'third {m / <<3|4>>:.3f}')",
        "file",
    ),
    "MAT-file": (
        "y = x / 3;\nsave('out.mat', 'y');",
        "from scipy.io import savemat\ny = x / 3\nsavemat('out.mat', {'y': <<y|x>>})",
        "file",
    ),
    "pixels": (
        "imwrite(uint8([x; 2 * x] * 12), 'out.png');",
        "from PIL import Image\nImage.fromarray((np.array([x, 2 * x]) * <<12|8>>).astype(np.uint8)).save('out.png')",
        "file",
    ),
    "points": ("plot(x, x / 3)", "import matplotlib.pyplot as plt\nplt.plot(x, x / <<3|4>>)", "plot"),
}


@pytest.mark.parametrize(("matlab", "python", "kind"), SHOWN.values(), ids=SHOWN)
def test_what_is_shown_or_saved_is_compared_by_content(pair, tmp_path, matlab, python, kind):
    result, wrong = pair(X[0] + matlab, X[1] + python).proves()
    assert wrong.kind == kind
    assert result.reference.files.keys() == result.port.files.keys()
    assert len(result.port.files) == (kind == "file")
    assert {path.name for path in tmp_path.iterdir()} == {"model.m", "model.py"}


DECAY = "f = @(t, y) -0.7 * y + sin(t);\n", "from scipy.integrate import solve_ivp\n"
SLOPE = "def f(t, y):\n    return -<<0.7|0.9>> * y + np.sin(t)\n"
SOLVERS = {
    "fminsearch": (
        "f = @(p) (p(1) - 1.3)^2 + 3 * (p(2) - 0.4 * p(1))^2 + 0.5;\np = fminsearch(f, [0.5 2]);\ny = sum(p);",
        "from scipy.optimize import fmin\ndef f(p):\n"
        "    return (p[0] - <<1.3|1.65>>) ** 2 + 3 * (p[1] - 0.4 * p[0]) ** 2 + 0.5\n"
        "p = fmin(f, [0.5, 2], disp=False)\ny = p.sum()",
    ),
    "ode45 at given times": (
        DECAY[0] + "[t, y] = ode45(f, 0:0.5:5, 2);",
        DECAY[1] + SLOPE + "t = np.arange(11) / 2\ny = solve_ivp(f, (0, 5), [2], t_eval=t).y[0]",
    ),
    "ode45 at its own times": (
        DECAY[0] + "[t, y] = ode45(f, [0 5], 2);\nlast = y(end);",
        DECAY[1] + SLOPE + "found = solve_ivp(f, (0, 5), [2])\nt, y = found.t, found.y[0]\nlast = y[-1]",
    ),
}


@pytest.mark.both_octaves
@pytest.mark.parametrize(("matlab", "python"), SOLVERS.values(), ids=SOLVERS)
def test_solvers_need_no_rtol_and_a_wrong_model_is_not_told_to_pass_one(pair, matlab, python):
    both = pair(matlab, python)
    both.proves()
    assert "--rtol" not in as_text(both.wrong())


def test_a_reference_that_no_longer_ends_once_it_is_nudged_does_not_hang_the_check(pair):
    result = pair(
        "h = 1 / 3;\nt = 0;\nwhile ~(t == 1)\n t = t + h;\nend\ny = t * h;",
        "h = 1 / 3\nt = 0\nwhile t != 1:\n    t = t + h\ny = t * h + 1e-10",
    ).check()
    assert (result.verdict, [each.variable for each in result.divergences]) == ("diverged", ["y"]), as_text(result)


def test_a_match_says_what_it_covered(pair):
    both = pair(X[0] + "if m > 99\n y = 0;\nelse\n y = x / m;\nend", X[1] + "y = 1 if m > 99 else x / m")
    result = both.matches()
    coverage = result.coverage
    assert (coverage.ran[both.ref], coverage.missed[both.ref], coverage.share) == ({1, 2, 3, 6}, {4}, 0.8)
    assert coverage.outcomes == {(both.ref, 3): {False}}
    assert "80%" in as_text(result)
