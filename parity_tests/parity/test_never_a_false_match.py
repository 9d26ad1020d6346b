"""Ports that are wrong, or that leave the work out, in ways that a lenient comparison would pass."""

import numpy as np
import pytest

from parity_tests.parity.pairs import left_out
from pyport.report.terminal import as_text

pytestmark = pytest.mark.octave

X = "x = [1.5 2.25 4.75 8.5];\n", "x = np.array([1.5, 2.25, 4.75, 8.5])\n"
A = (
    "A = [4.5 1.25 0.5; 2.5 3.75 1.5; 0.25 1.75 6.5];\n",
    "A = np.array([[4.5, 1.25, 0.5], [2.5, 3.75, 1.5], [0.25, 1.75, 6.5]])\n",
)

WRONG = {
    "empty port": (X, "y = x * 2;", ""),
    "result under another name, wrong": (X, "total = sum(x);", "answer = x.sum() + 1"),
    "result missing beside one that agrees": (X, "m = mean(x);\ns = std(x);", "m = x.mean()"),
    "printed result missing": (X, "m = mean(x);\ns = std(x);\ndisp(s)", "m = x.mean()"),
    "result is None": (X, "m = mean(x);\ny = sort(x, 'descend');", "m = x.mean()\ny = x.tolist().sort()"),
    "result is a method, never called": (X, "m = mean(x);\ns = sum(x);", "m = x.mean()\ns = x.sum"),
    "result is a generator": (X, "m = mean(x);\ny = x * 2;", "m = x.mean()\ny = (3 * v for v in x)"),
    "result is text": (X, "m = mean(x);\ny = x * 2;", "m = x.mean()\ny = 'todo'"),
    "result is empty": (X, "m = mean(x);\ny = x * 2;", "m = x.mean()\ny = []"),
    "result in a function never called": (X, "m = mean(x);\ny = x * 2;", "m = x.mean()\ndef main():\n    y = x * 2"),
    "result after an early exit": (X, "m = mean(x);\ny = x * 2;", "m = x.mean()\nraise SystemExit\ny = x * 2"),
    "error swallowed": (
        X,
        "m = mean(x);\ny = x * 2;",
        "m = x.mean()\ntry:\n    y = x[9]\nexcept IndexError:\n    pass",
    ),
    "last update left out": (X, "y = x * 2;\ny = y / sum(y);", "y = x * 2"),
    "last element write left out": (X, "y = x * 2;\ny(end) = 0;", "y = x * 2"),
    "deletion left out": (X, "y = x * 2;\ny(2) = [];", "y = x * 2"),
    "extra last update": (X, "y = x * 2;", "y = x * 2\ny = y + 1"),
    "extra write in place": (X, "y = x * 2;", "y = x * 2\ny[0] = 0"),
    "spoiled by out=": (X, "y = x * 2;", "y = x * 2\nnp.sqrt(y, out=y)"),
    "spoiled by a positional out": (X, "y = x * 2;\nm = mean(x);", "y = x * 2\nm = np.sqrt(y, y).sum() * 0 + x.mean()"),
    "spoiled by a helper": (
        X,
        "y = x * 2;\nm = sum(y) - 1;\ndisp(y)",
        "def total(v):\n    v[0] -= 1\n    return v.sum()\ny = x * 2\nm = total(y)\nprint(y)",
    ),
    "spoiled through a view": (
        X,
        "y = x * 2;\nz = y(1:2);\nz(1) = 0;\ndisp(y)",
        "y = x * 2\nz = y[:2]\nz[0] = 0\nprint(y)",
    ),
    "spoiled through globals()": (X, "y = x * 2;", "y = x * 2\nglobals()['y'] = x"),
    "spoiled by a walrus": (X, "y = x * 2;", "y = x * 2\nif (y := x * 3).any():\n    pass"),
    "spoiled by a global statement": (X, "y = x * 2;", "def reset():\n    global y\n    y = x\ny = x * 2\nreset()"),
    "results swapped": (X, "lo = min(x);\nhi = max(x);", "hi = x.min()\nlo = x.max()"),
    "result right only for a moment": (
        X,
        "m = mean(x);\ntotal = sum(x);",
        "m = x.mean()\nanswer = x.sum()\nanswer = answer + 1",
    ),
    "result equals an input by chance": (X, "m = mean(x);\ntop = max(x);", "m = x.mean()\ntop = x.min()\nlast = x[3]"),
    "count one less": (X, "n = sum(x > 2);", "n = np.sum(x > 2) - 1"),
    "count one less, also an index": (
        X,
        "n = sum(x > 2);\nv = x(n);\nr = n / 4;",
        "n = np.sum(x > 2) - 1\nv = x[n]\nr = n / 4",
    ),
    "position printed from 0": (
        X,
        "[~, k] = max(x);\nv = x(k);\nfprintf('%d\\n', k);",
        "k = np.argmax(x)\nv = x[k]\nprint(k)",
    ),
    "result transposed": (A, "B = A * A;", "B = (A @ A).T"),
    "result flattened": (A, "B = A * A;", "B = (A @ A).ravel()"),
    "result flattened by columns": (A, "B = A * A;", "B = (A @ A).ravel(order='F')"),
    "result cut to its diagonal": (A, "B = A * A;", "B = np.diag(A @ A)"),
    "vector for a diagonal that is not eig's": (X, "D = diag(x);", "D = x.copy()"),
    "result one row short": (A, "B = A * A;", "B = (A @ A)[:2]"),
    "scalar for a constant vector": (X, "w = ones(1, 4) / sum(x);", "w = 1 / x.sum()"),
    "imaginary part dropped": (X, "z = x + 1e-7i;", "z = x + 0"),
    "NaN for a number": (X, "y = log(x);", "y = np.log(x)\ny[1] = np.nan"),
    "number for NaN": (X, "y = (x - 1.5) ./ (x - 1.5);", "y = x / x"),
    "sign of infinity": (X, "y = 1 ./ (x - 1.5);", "y = -1 / (1.5 - x)"),
    "wrong beside an infinity": (X, "y = [Inf, x];", "y = np.r_[np.inf, 2 * x]"),
    "wrong beside a huge entry": (X, "y = [1e300, x / 3];", "y = np.r_[1e300, x / 4]"),
    "tiny values doubled": (X, "y = x * 1e-200;", "y = x * 2e-200"),
    "tiny value for zero": (X, "y = x * 0;", "y = x * 1e-20"),
    "constant with ten digits": (X, "y = x * pi;", "y = x * 3.141592654"),
    "single precision": (X, "y = x / 3;", "y = x.astype(np.float32) / 3"),
    "int64 off by one": (X, "n = intmax('int64') - numel(x);", "n = 2**63 - len(x)"),
    "number for a logical": (X, "b = x > 2;", "b = (x > 2) * 2"),
    "masked entry": (X, "y = x * 2;", "y = np.ma.masked_greater(x, 5) * 2"),
    "text in another case": (X, "s = upper(sprintf('n%d', numel(x)));", "s = f'n{len(x)}'"),
    "text with other digits": (X, "s = sprintf('%.3f', x(1));", "s = f'{x[0]:.2f}'"),
    "field missing": (X, "s.a = mean(x);\ns.b = std(x);", "s = {}\ns['a'] = x.mean()"),
    "field missing from struct()": (X, "s = struct('a', mean(x), 'b', std(x));", "s = {'a': x.mean()}"),
    "nested field wrong": (X, "s.a.b.c = mean(x);", "s = {'a': {'b': {'c': x.sum()}}}"),
    "cell one short": (X, "c = {x, 2 * x, 3 * x};", "c = [x, 2 * x]"),
    "cell entry wrong beside a handle": (X, "m = mean(x);\nc = {@sin, 2 * x};", "m = x.mean()\nc = [np.sin, 3 * x]"),
    "field wrong beside a handle": (
        X,
        "m = mean(x);\ns = struct('f', @sin, 'v', 2 * x);",
        "m = x.mean()\ns = {'f': np.sin, 'v': 3 * x}",
    ),
    "map entry wrong": (
        X,
        "m = mean(x);\nd = containers.Map();\nd('a') = sum(x);",
        "m = x.mean()\nd = {}\nd['a'] = x.sum() + 1",
    ),
    "attribute wrong": (X, "m = mean(x);\ns.a = sum(x);", "class S: pass\nm = x.mean()\ns = S()\ns.a = x.prod()"),
    "table column wrong": (X, "m = mean(x);\ny = x * 2;", "import pandas as pd\nm = x.mean()\ny = pd.Series(x) * 3"),
    "loop one pass short": (
        X,
        "s = 0;\nfor i = 1:4\n s = s + x(i);\nend",
        "s = 0\nfor i in range(3):\n    s = s + x[i]",
    ),
    "loop one pass long": (
        X,
        "s = 0;\nfor i = 1:3\n s = s + x(i);\nend",
        "s = 0\nfor i in range(4):\n    s = s + x[i]",
    ),
    "loop never entered": (
        X,
        "m = mean(x);\ns = 0;\nfor i = 1:3\n s = s + x(i);\nend",
        "m = x.mean()\ns = 0\nfor i in range(3, 0):\n    s = s + x[i]",
    ),
    "history overwritten": (X, "for i = 1:4\n h(i) = x(i)^2;\nend", "for i in range(4):\n    h = x[i] ** 2"),
    "history of one shared array": (
        X,
        "v = x;\nfor i = 1:3\n v = v + 1;\n h{i} = v;\nend",
        "v = x.copy()\nh = []\nfor i in range(3):\n    v += 1\n    h.append(v)",
    ),
    "history for a last value": (X, "for i = 1:4\n h = x(i)^2;\nend", "h = x[:3] ** 2"),
    "written one place off": (
        X,
        "y = zeros(1, 5);\nfor i = 1:4\n y(i) = x(i) * 2;\nend",
        "y = np.zeros(5)\nfor i in range(4):\n    y[i + 1] = x[i] * 2",
    ),
    "written transposed": (
        A,
        "B = zeros(3);\nfor i = 1:3\n B(i, :) = 2 * A(i, :);\nend",
        "B = np.zeros((3, 3))\nfor i in range(3):\n    B[:, i] = 2 * A[i, :]",
    ),
    "preallocated too long": (
        X,
        "y = zeros(1, 4);\nfor i = 1:4\n y(i) = x(i) * 2;\nend",
        "y = np.zeros(5)\nfor i in range(4):\n    y[i] = x[i] * 2",
    ),
    "preallocated with ones": (
        X,
        "y = zeros(1, 4);\nfor i = 2:4\n y(i) = x(i) * 2;\nend",
        "y = np.ones(4)\nfor i in range(1, 4):\n    y[i] = x[i] * 2",
    ),
    "other branch": (
        X,
        "m = mean(x);\nflag = 0;\nif m > 1\n flag = 1;\nend",
        "m = x.mean()\nflag = 0\nif m < 1:\n    flag = 1",
    ),
    "other branch first assignment": (
        X,
        "m = mean(x);\nif m > 1\n flag = 1;\nend",
        "m = x.mean()\nif m < 1:\n    flag = 1",
    ),
    "other branch text printed": (
        X,
        "m = mean(x);\nif m > 1\n disp('stable')\nelse\n disp('unstable')\nend",
        "m = x.mean()\nif m < 1:\n    print('stable')\nelse:\n    print('unstable')",
    ),
    "unused parameter differs": (X, "gain = 2;\nm = mean(x);", "gain = 3\nm = x.mean()"),
    "printed expression wrong": (X, "m = mean(x);\nfprintf('%.4f\\n', m * 2);", "m = x.mean()\nprint(f'{m * 3:.4f}')"),
    "printed in the other order": (
        X,
        "m = mean(x);\nfprintf('lo %g hi %g\\n', min(x), max(x));",
        "m = x.mean()\nprint(f'lo {x.max()} hi {x.min()}')",
    ),
    "printed sign": (X, "m = mean(x);\ndisp(-m)", "m = x.mean()\nprint(m)"),
    "printed through num2str": (
        X,
        "m = mean(x);\ndisp(['m = ' num2str(2 * m)])",
        "m = x.mean()\nprint('m = ' + str(3 * m))",
    ),
    "printed by sys.stdout": (
        X,
        "m = mean(x);\nfprintf('%g\\n', 2 * m);",
        "import sys\nm = x.mean()\nsys.stdout.write('%g\\n' % (3 * m))",
    ),
    "echoed expression wrong": (X, "m = mean(x);\nstd(x)", "m = x.mean()\nprint(x.std())"),
    "echoed assignment printed wrong": (X, "m = mean(x)", "m = x.mean()\nprint(m + 1)"),
    "plotted axes swapped": (X, "y = x .^ 2;\nplot(x, y)", "import matplotlib.pyplot as plt\ny = x**2\nplt.plot(y, x)"),
    "plotted on an Axes": (
        X,
        "y = x .^ 2;\nplot(x, y / 2)",
        "import matplotlib.pyplot as plt\ny = x**2\n_, ax = plt.subplots()\nax.plot(x, y / 3)",
    ),
    "histogram of other data": (
        X,
        "y = x .^ 2;\nhist(y / 2)",
        "import matplotlib.pyplot as plt\ny = x**2\nplt.hist(y / 3)",
    ),
    "assigned by eval": (X, "m = mean(x);\neval('y = x * 2;');", "m = x.mean()\ny = x * 3"),
    "result beside the clock": (
        X,
        "tic;\nm = mean(x);\nr = [toc, sum(x)];",
        "import time\nt = time.time()\nm = x.mean()\nr = np.array([time.time() - t, x.prod()])",
    ),
    "result read from a file handle": (
        X,
        "m = mean(x);\nf = fopen('model.m');\nb = fread(f, 3);\nfclose(f);\ny = sum(b);",
        "m = x.mean()\nb = np.frombuffer(open('model.m', 'rb').read(3), np.uint8)\ny = b.max()",
    ),
    "result named like a clock": (
        X,
        "m = mean(x);\ntime = x * 2;\nnow = time(2);",
        "m = x.mean()\ntime = x * 3\nnow = time[1]",
    ),
    "result named like a graphics call": (
        X,
        "m = mean(x);\nalpha = x * 2;\ngrid = alpha(2);",
        "m = x.mean()\nalpha = x * 2\ngrid = alpha[2]",
    ),
    "result read only by a plot": (X, "m = mean(x);\ny = cumsum(x);\nplot(y)", "m = x.mean()"),
    "result read only by save": (X, "m = mean(x);\ny = cumsum(x);\nsave('out.mat', 'y');", "m = x.mean()"),
    "result wrong, its maximum right": (X, "y = x .^ 2;\ntop = max(y);\ndisp(y)", "y = x[::-1] ** 2\ntop = y.max()"),
    "returned early by the loop": (
        X,
        "for i = 1:4\n last = x(i);\nend",
        "for i in range(4):\n    last = x[i]\n    break",
    ),
    "second output wrong": (X, "[s, order] = sort(x, 'descend');", "s = np.sort(x)[::-1]\norder = np.argsort(x)"),
    "normal draws for uniform": (X, "r = rand(1, 4);\ny = x + r;", "r = np.random.randn(4)\ny = x + r"),
    "draws from another range": (X, "r = rand(1, 4);\ny = x + r;", "r = np.random.uniform(-1, 1, 4)\ny = x + r"),
    "draws with another spread": (X, "r = randn(1, 4) * 2;\ny = x + r;", "r = np.random.normal(0, 4, 4)\ny = x + r"),
    "one draw for four": (X, "y = x + rand(1, 4);", "y = x + np.random.rand()"),
    "integers shifted": (X, "k = randi(6, 1, 4);\ny = x .* k;", "k = np.random.randint(0, 6, 4)\ny = x * k"),
    "drawn with replacement": (X, "p = randperm(4);\ny = x(p);", "p = np.random.choice(4, 4)\ny = x[p]"),
    "generator reseeded in the loop": (
        X,
        "for i = 1:3\n r(i) = rand;\nend",
        "r = np.zeros(3)\nfor i in range(3):\n    r[i] = np.random.default_rng(0).random()",
    ),
    "global generator reseeded": (
        X,
        "a = rand(1, 4);\nb = rand(1, 4);\ny = a - b;",
        "np.random.seed(1)\na = np.random.rand(4)\nnp.random.seed(1)\nb = np.random.rand(4)\ny = a - b",
    ),
    "eigenvectors of the transpose": (A, "[V, D] = eig(A);", "D, V = np.linalg.eig(A.T)"),
    "eigh of an unsymmetric matrix": (A, "[V, D] = eig(A);", "D, V = np.linalg.eigh(A)"),
    "V left transposed": (A, "[U, S, V] = svd(A);", "U, S, V = np.linalg.svd(A)"),
    "first of unordered eigenvalues": (
        A,
        "[V, D] = eig(-A - A');\nv = V(:, 1);",
        "D, V = np.linalg.eig(-A - A.T)\nv = V[:, 0]",
    ),
    "lower Cholesky factor": (A, "R = chol(A * A');", "R = np.linalg.cholesky(A @ A.T)"),
    "null space of another matrix": (
        A,
        "N = null(A(1, :));",
        "from scipy.linalg import null_space\nN = null_space(A[1:2])",
    ),
}


@pytest.mark.parametrize("name", WRONG, ids=lambda name: name.replace(" ", "_"))
def test_a_wrong_port_is_no_match(pair, name):
    data, matlab, python = WRONG[name]
    result = pair(data[0] + matlab + "\n", data[1] + python + "\n").check()
    assert result.verdict in ("diverged", "inconclusive"), as_text(result)


def test_two_files_that_share_no_variable_are_no_match(pair):
    assert pair("a = sqrt(2);", "b = 7").check().verdict == "inconclusive"


def test_a_reference_that_computes_nothing_is_no_match(pair):
    assert pair("% only a comment\n", "").check().verdict in ("inconclusive", "error")


def test_a_result_under_another_name_is_found_by_its_value(pair):
    both = pair(X[0] + "total = sum(x) / 3;", X[1] + "answer = x.sum() / <<3|4>>")
    assert "total" not in left_out(both.matches())
    assert "total" in both.rejects().summary


def test_a_working_variable_that_the_port_lacks_is_listed(pair):
    result = pair(X[0] + "sq = x .^ 2;\ns = sum(sq);", X[1] + "s = np.sum(x**2)").matches()
    assert list(left_out(result)) == ["sq"]


def test_a_replay_that_runs_out_is_no_match(pair):
    pair("r = rand(1, 3);\ns = sum(r);", "r = np.random.rand(3)\ns = r.sum()<<| + 1e-30 * np.random.rand()>>").rejects()


def test_an_input_does_not_count_as_compared(pair):
    result = pair("x = 1;", "x = 1").check(inputs={"x": 2.5})
    assert (result.verdict, result.steps_compared) == ("inconclusive", 0)


def test_ignoring_every_result_leaves_no_match(pair):
    assert pair(X[0] + "y = x * 2;", X[1] + "y = x * 3").check(ignore=["y"]).verdict == "inconclusive"


FUNCTION = "function [m, s] = model(x)\nm = mean(x);\ns = std(x);\nend\n"


@pytest.mark.parametrize("wrong", ["s, m", "m", "m, s * 2", "m, None", "None", "m, m", "{'m': s, 's': m}"])
def test_a_function_is_judged_by_what_it_returns(pair, wrong):
    port = f"def model(x):\n    m = x.mean()\n    s = x.std(ddof=1)\n    return <<m, s|{wrong}>>\n"
    pair(FUNCTION, port).rejects(np.array([1.5, 2.25, 7.0]))


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("prints", [("<<v|A>>", "A"), ("v", "<<A|v>>")])
def test_another_variable_under_the_same_heading_is_a_mistake(pair, prints, strict):
    pair(
        "v = [1.5 2.25];\nA = [0.3 0.7; 1.1 1.9];\ndisp('Values');\ndisp(v);\ndisp('Axes');\ndisp(A);",
        "v = np.array([1.5, 2.25])\nA = np.array([[0.3, 0.7], [1.1, 1.9]])\n"
        "print('Values')\nprint({})\nprint('Axes')\nprint({})".format(*prints),
    ).proves(strict=strict)


def test_step_by_step_a_print_of_something_else_is_no_match(pair):
    pair(
        "v = [1.5 2.25];\nA = [0.3 0.7; 1.1 1.9];\ndisp(A);",
        "v = np.array([1.5, 2.25])\nA = np.array([[0.3, 0.7], [1.1, 1.9]])\nprint(<<A|v>>)",
    ).rejects(strict=True)


def test_a_double_does_not_stand_for_an_integer_that_it_cannot_hold(pair):
    pair("v = int64(2) ^ 60 + int64([1 2 3]);", "v = 2**60 + np.array([1, 2, 3]<<|, float>>)").proves()
