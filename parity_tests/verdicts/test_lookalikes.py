"""Wrong results that hold the right numbers somewhere, and right ports that only look as if they held wrong ones."""

import pytest

from parity_tests.verdicts.test_blind_results import WRITE, X

pytestmark = pytest.mark.octave

SOLVE = "from scipy.integrate import solve_ivp\nsolved = solve_ivp({}, rtol=1e-7)\nt, y = solved.t, solved.y.T\n"
SWING = "[t, y] = ode45(@(t, y) [y(2); -y(1)], [0 9], [1; 0]);\n"

WRONG = {
    "a place that is found without a loop": (
        "for k = 1:4\n if x(k) > m, break; end\nend",
        "first = np.argmax(x <<>|->> m) + 1",
    ),
    "a list that should have stayed empty": (
        "odd = [];\nfor k = 1:4\n if x(k) > 9, odd(end + 1) = x(k); end\nend",
        "refused = x[x > <<9|2>>]",
    ),
    "the maxima of the columns for that of all": (
        "top = max(max([x; 9 - x] / 3));",
        "highest = np.max(np.array([x, 9 - x]) / 3<<|, axis=0>>)",
    ),
    "a mean along the other axis, which nothing reads": (
        "each = mean([x; x / 3]);\nall = mean(each);",
        "table = np.array([x, x / 3])\nmeans = table.mean(axis=<<0|1>>)\nall = table.mean()",
    ),
    "small numbers printed as 0": (
        "fprintf('%.3e\\n', 10 .^ (1 - x));",
        "print('\\n'.join('%.3<<e|f>>' % value for value in 10 ** (1 - x)))",
    ),
    "the last of many bits": (
        "fprintf('%s%d\\n', dec2bin(43690), m > 4);",
        "print(f'{43690:b}{int(m > <<4|5>>)}')",
    ),
    "the last digit of a long serial number": (
        WRITE.format("fprintf(f, '%d\\n', 40063813339310 + sum(x > 2));"),
        "open('out.txt', 'w').write(f'{40063813339310 + np.sum(x > <<2|3>>)}\\n')",
    ),
    "a tiny column in another unit": (
        WRITE.format("fprintf(f, '%.2f,%.6e\\n', [x; 1e-19 ./ x]);"),
        "np.savetxt('out.txt', np.c_[x, 1e-<<19|28>> / x], fmt=['%.2f', '%.6e'], delimiter=',')",
    ),
    "axes that are cleared in each pass": (
        "hold on;\nfor k = 1:3\n plot(x, x / k / 3);\nend",
        "for k in (1, 2, 3):\n    <<pass|plt.cla()>>\n    plt.plot(x, x / k / 3)",
    ),
    "grouped bars on one another": (
        "bar([x / 7; x / 3]');",
        "plt.bar(np.arange(4) - <<0.2|-0.2>>, x / 7, 0.4)\nplt.bar(np.arange(4) + 0.2, x / 3, 0.4)",
    ),
    "stacked bars that all start at 0": (
        "bar([x / 7; x / 3]', 'stacked');",
        "plt.bar(range(4), x / 7)\nplt.bar(range(4), x / 3<<, bottom=x / 7| + x / 7>>)",
    ),
    "a histogram of each value once": (
        "hist([x x(1) x(1)] / 3, 3);",
        "plt.hist(np.<<sort|unique>>([*x, x[0], x[0]]) / 3, 3)",
    ),
    "a histogram out of view": ("hist(x * 30, 3);\nylim([0 4]);", "plt.hist(x * 30, 3)\nplt.<<y|x>>lim(0, 4)"),
    "a first bar out of view": (
        "bar(x / 3);\nxlim([0.5 4.5]);",
        "plt.bar(np.arange(4)<< + 1|>>, x / 3)\nplt.xlim(0.5, 4.5)",
    ),
    "an image that is scaled twice": (
        "imshow(uint8(x' * x * 3));",
        "plt.imshow(np.floor(np.outer(x, x) * 3 + 0.5) / 255, vmin=0, vmax=<<1|255>>)",
    ),
    "levels for a number of levels": (
        "contour(x' * x / 99, 8);",
        "plt.contour(np.outer(x, x) / 99, levels=<<8|np.arange(8)>>)",
    ),
    "row numbers for whole colour values": (
        "scatter(x, x / 3, 9, 100:100:400);",
        "plt.scatter(x, x / 3, c=np.arange(1, 5)<< * 100|>>)",
    ),
    "a second state that nothing reads": (
        "[t, y] = ode45(@(t, y) [-y(1); y(1) - 2 * y(2)], [0 3], [1; 0]);\nleft = y(end, 1);",
        SOLVE.format("lambda t, y: [-y[0], y[0] - <<2|1>> * y[1]], (0, 3), [1, 0]") + "left = y[-1, 0]",
    ),
    "another span, up to the same plateau": (
        "[t, y] = ode45(@(t, y) 7 - y, [0 90], 0);\nlevel = round(y(end));",
        SOLVE.format("lambda t, y: 7 - y, (0, <<90|9>>), [0]") + "level = round(y[-1, 0])",
    ),
    "a curve through only its two ends": (
        SWING + "plot(t, y(:, 1));",
        SOLVE.format("lambda t, y: [y[1], -y[0]], (0, 9), [1, 0]<<|, t_eval=[0, 9]>>") + "plt.plot(t, y[:, 0])",
    ),
    "a curve along the steps that nothing reads": (
        SWING + "energy = y(:, 1) .^ 2 + 3 * y(:, 2) .^ 2;\nlast = y(end, 1);",
        SOLVE.format("lambda t, y: [y[1], -y[0]], (0, 9), [1, 0]")
        + "energy = y[:, 0] ** 2 + 3 * y[:, <<1|0>>] ** 2\nlast = y[-1, 0]",
    ),
    "a fit that stops short beside a large parameter": (
        "p = fminsearch(@(p) sum((p(1) ./ x + p(2) - 500 ./ x - 4) .^ 2), [499 1]);",
        "from scipy.optimize import fmin\n"
        "p = fmin(lambda p: np.sum((p[0] / x + p[1] - 500 / x - 4) ** 2), [499, 1], maxiter=<<999|12>>, disp=False)",
    ),
    "a column less a row": (
        "d = x' - sqrt(x)';\nbias = mean(d);",
        "errors = x<<|[:, None]>> - np.sqrt(x)\nbias = errors.mean()",
    ),
    "the means of the columns for that of all": (
        "A = [x; x .^ 2]';\nmu = mean(A(:));\nv = var(A - mu);",
        "A = np.c_[x, x**2]\ncentre = A.mean(<<|0>>)\nv = (A - centre).var(axis=0, ddof=1)",
    ),
    "fewer positions, with the same largest": (
        "at = find(x > 2);\ntop = max(x(at)) / 3;",
        "found = np.flatnonzero(x > <<2|4>>)\ntop = x[found].max() / 3",
    ),
    "years from positions": ("years = 1999 + find(x > 2);", "years = <<2000|1999>> + np.flatnonzero(x > 2)"),
    "a sweep over fractions": (
        "for v = 0.5:9\n if v > m, break; end\nend",
        "for v in np.arange(0.5, 9):\n    if v > m<<| / 2>>:\n        break",
    ),
    "passes counted from 0": (
        "b = m;\nfor years = 1:9\n b = b * 1.2;\n if b > 8, break; end\nend",
        "b = m\nfor years in range(<<1, 10|9>>):\n    b = b * 1.2\n    if b > 8:\n        break",
    ),
    "no break": (
        "for k = 1:4\n if x(k) > 2, break; end\nend",
        "for k in range(1, 5):\n    if x[k - 1] > 2:\n        <<break|pass>>",
    ),
    "an update that stays in a helper": (
        "x = x - m;",
        "def centre(v):\n    v <<-=|= v ->> m\ncentre(x)",
    ),
    "a summary of another variable": (
        "half = m / 2;\nanswer = half;",
        "half = m / 2\nsummary = {'solution': <<half|m>>}",
    ),
    "another element under the name": (
        "c = cumsum(x) / 3;\nthird = c(3);",
        "c = np.cumsum(x) / 3\nprint('third', c[<<2|3>>])",
    ),
    "a value that is only in an echo": (
        "top = max(x / 3);",
        "print(x / 3)\nprint('most', <<max|min>>(x / 3))",
    ),
    "an answer that is only in a listing": (
        "fprintf('Top: %.3f\\n', max(x / 3));",
        "for value in x / 3:\n    print(f'{value:.3f}')\nprint(f'Largest {<<max|min>>(x / 3):.3f}')",
    ),
    "the stem of a file name": (
        "[~, stem] = fileparts('at_0.75V.csv');",
        "stem = 'at_0.75V.csv'.<<rsplit|split>>('.', 1)[0]",
    ),
    "small singles beside a large one": (
        "net = single([x + 6, 60000]) - 0.8;",
        "net = np.array([*(x + 6), 60000], np.float32) <<-|+>> 0.8",
    ),
    "skewed vectors of a repeated eigenvalue": (
        "[V, D] = eig(5 * eye(5) - ones(5));\nH = V * diag(exp(-diag(D))) * V';",
        "d, V = np.linalg.<<eigh|eig>>(5 * np.eye(5) - 1)\nH = V @ np.diag(np.exp(-d)) @ V.T",
    ),
    "a seed in a loop of whole numbers": (
        "for b = 1:9\n s(b) = mean(x(randi(4, 1, 4)));\nend",
        "s, rng = [], np.random.default_rng(1)\nfor b in range(9):\n"
        "    s.append(x[<<rng|np.random.default_rng(1)>>.integers(0, 4, 4)].mean())",
    ),
    "a seed before each permutation": (
        "for b = 1:9\n s(b) = x(randperm(4)) * sqrt(x');\nend",
        "s = []\nfor b in range(9):\n    <<pass|np.random.seed(1)>>\n"
        "    s.append(x[np.random.permutation(4)] @ np.sqrt(x))",
    ),
    "a seed after hundreds of draws": (
        "s = [0 0];\nfor b = 1:2\n for k = 1:250\n  s(b) = s(b) + randn;\n end\nend",
        "s = np.zeros(2)\nfor b in range(2):\n    <<pass|np.random.seed(1)>>\n"
        "    for k in range(250):\n        s[b] = s[b] + np.random.randn()",
    ),
    "a warning that is not given": (
        "if m > 4, warning('Too heavy.'); end",
        "import warnings\nif m > <<4|5>>:\n    warnings.warn('Too heavy.')",
    ),
    "a message outside its branch": ("if m > 5, disp('Too heavy'); end", "if m > 5:\n    pass\n<<    |>>print('Over')"),
    "a message in a variable": (
        "if m > 5, disp('Too heavy'); end",
        "message = 'Over' if m > <<5|4>> else ''\nprint(message)",
    ),
    "an empty slice": ("s = x / 3;\ndisp(s(4:-1:1));", "s = x / 3\nprint(s[3:<<|-1>>:-1])"),
    "another number beside the time taken": (
        "fprintf('m = %.3f\\n', m);",
        "import time\ntook = time.time() - time.time()\nprint(f'Average {<<m|m / 3>>:.3f} in {took:.1f} s')",
    ),
    "a height given as a share of the axes": (
        "plot(x, x / 30);\nhold on;\nplot([2 2], [0 0.2]);",
        "plt.plot(x, x / 30)\nplt.<<plot([2, 2], [0, 0.2])|axvline(2, 0, 0.2)>>",
    ),
    "two groups drawn as one": (
        "plot(x(1:2), x(1:2) / 3, 'o');\nhold on;\nplot(x(3:4), x(3:4) / 3, 'x');",
        "k = <<2|4>>\nplt.plot(x[:k], x[:k] / 3, 'o')\nplt.plot(x[k:], x[k:] / 3, 'x')",
    ),
    "a histogram without its tails": (
        "hist(x * 1.1, 2:4);",
        "plt.hist(x * 1.1, [1.5, 2.5, 3.5, <<10|4.5>>])",
    ),
    "an image over a falling axis": (
        "imagesc([4 1], [1 2], [x; x / 3]);",
        "plt.imshow(np.array([x, x / 3])<<[:, ::-1]|>>, extent=[0.5, 4.5, 2.5, 0.5])",
    ),
    "a title's number in the legend": (
        "plot(x, x / 3);\nlegend('4 mg');\ntitle(sprintf('Best: %d mg', round(m)));",
        "plt.plot(x, x / 3)\nplt.legend(['4 mg'])\nplt.title(f'Best: {round(m)<<| - 1>>} mg')",
    ),
    "time stamps that become one": (
        "dlmwrite('out.csv', [738001 + x / 24; x / 3]', 'precision', 16);",
        "np.savetxt('out.csv', np.c_[738001 + x / 24, x / 3], delimiter=',', fmt='%.<<16g|4e>>')",
    ),
    "the real part for a complex file": (
        "Z = x / 3 + 2i;\nsave('-v7', 'z.mat', 'Z');",
        "Z = x / 3 + 2j\nnp.<<save('z.npy', Z)|savetxt('z.txt', Z.real)>>",
    ),
}

WRONG_FUNCTIONS = {
    "a basis that is not completed": (
        "function Q = model()\n[Q, ~] = qr([1 2; 0 1; 3 5]);",
        "return np.linalg.qr(np.array([[1, 2], [0, 1], [3, 5.0]])<<, 'complete'|>>)[0]",
    ),
    "no rule of handedness": (
        "function d = model()\n[V, ~] = eig([2 1; 1 5]);\nif det(V) < 0, V(:, 1) = -V(:, 1); end\nd = det(V) / 3;",
        "V = np.linalg.eigh([[2, 1], [1, 5]])[1]\n    return <<abs|>>(np.linalg.det(V)) / 3",
    ),
    "a set in a field": (
        "function r = model()\nr.order = fliplr([1 3 7]);\nr.size = sqrt(2);",
        "return {'order': <<list|set>>([7, 3, 1]), 'size': 2**0.5}",
    ),
    "the factors of one column fewer": (
        "function [Q, R] = model()\n[Q, R] = qr([1 2 0.5; 0 1 4; 3 5 1; 2 2 7]);",
        "return np.linalg.qr(np.array([[1, 2, 0.5], [0, 1, 4], [3, 5, 1], [2, 2, 7]])[:, :<<3], 'complete'|2]>>)",
    ),
    "a table that is never printed": (
        "function r = model()\nr = sqrt(2);\nfor k = 1:3\n fprintf('%.4f\\n', r ^ k);\nend",
        "for k in <<(1, 2, 3)|()>>:\n        print(f'{2 ** (k / 2):.4f}')\n    return 2**0.5",
    ),
}

RIGHT = {
    "one figure that is saved, cleared and saved again": (
        "plot(x, x / 3); saveas(gcf, 'up.png');\nclf; plot(x, 3 ./ x); saveas(gcf, 'down.png');",
        "plt.plot(x, x / 3)\nplt.savefig('up.png')\nplt.cla()\nplt.plot(x, 3 / x)\nplt.savefig('down.png')",
    ),
    "a solver's states along the first axis": (
        "[t, y] = ode45(@(t, y) [y(2); -y(1)], 0:3, [1; 0]);\na = y(:, 1);\nb = y(:, 2);",
        "from scipy.integrate import solve_ivp\n"
        "solved = solve_ivp(lambda t, y: [y[1], -y[0]], (0, 3), [1, 0], t_eval=range(4), rtol=1e-8)\na, b = solved.y",
    ),
    "an array that ends as a loop's temporary does": (
        "w = max(0, 4 - x) / 3;\ns = 0;\nfor k = 1:4\n part = w(k) * 2;\n s = s + part;\nend",
        "weights = np.maximum(0, 4 - x) / 3\nrunning = np.cumsum(weights * 7)\ns = running[-1] / 3.5",
    ),
    "a length that the port never names": (
        "n = numel(x);\ns = 0;\nfor k = 1:n\n s = s + x(k) / 1.05 ^ k;\nend",
        "growth = 1 + 1 / 20\ns = np.sum(x / growth ** np.arange(1, 5))",
    ),
    "data that is converted as it is stated": (
        "degrees = [10 25 70];\ns = sum(sind(degrees));",
        "angles = np.radians([10, 25, 70])\ns = np.sin(angles).sum()",
    ),
    "a result that is printed from another": (
        "energy = m * 8.76;\nfprintf('%.3f\\n', energy);",
        "daily = m * 0.024\nprint(f'{daily * 365:.3f}')",
    ),
}


@pytest.mark.parametrize(("matlab", "python"), WRONG.values(), ids=WRONG)
def test_a_wrong_script_is_no_match(pair, matlab, python):
    pair(X[0] + matlab + "\n", X[1] + python + "\n").rejects()


@pytest.mark.parametrize(("matlab", "body"), WRONG_FUNCTIONS.values(), ids=WRONG_FUNCTIONS)
def test_a_wrong_function_is_no_match(pair, matlab, body):
    pair(matlab + "\n", f"def model():\n    {body}\n").rejects()


@pytest.mark.parametrize(("matlab", "python"), RIGHT.values(), ids=RIGHT)
def test_a_right_script_matches(pair, matlab, python):
    pair(X[0] + matlab + "\n", X[1] + python + "\n").matches()


def test_a_result_that_depends_on_the_date_is_in_doubt(pair):
    both = pair(
        X[0] + "age = now - datenum(2015, 3, 1);\nleft = m * exp(-age / 9999);\n",
        X[1] + "from datetime import datetime\nleft = m * np.exp(-(datetime.now() - datetime(2015, 3, 1)).days / 99)\n",
    )
    assert both.matches_as_advised() == ["age", "left"]


def test_the_print_of_an_ignored_variable_still_counts_where_it_agrees(pair):
    both = pair(
        X[0] + "q = x / m;\nturn = atan(sum(q .^ 2));\nfprintf('turn %.3f\\n', turn * 180 / pi);\n",
        X[1] + "turn = np.degrees(np.arctan(x @ x / m**2))\nprint(f'turn {turn:.3f}')\n",
    )
    assert both.matches_as_advised() == ["turn"]
