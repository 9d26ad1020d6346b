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
}

WRONG_FUNCTIONS = {
    "a set in a field": (
        "function r = model()\nr.order = fliplr([1 3 7]);\nr.size = sqrt(2);",
        "return {'order': <<list|set>>([7, 3, 1]), 'size': 2**0.5}",
    ),
    "the factors of one column fewer": (
        "function [Q, R] = model()\n[Q, R] = qr([1 2 0.5; 0 1 4; 3 5 1; 2 2 7]);",
        "return np.linalg.qr(np.array([[1, 2, 0.5], [0, 1, 4], [3, 5, 1], [2, 2, 7]])[:, :<<3|2>>])",
    ),
    "a table that is never printed": (
        "function r = model()\nr = sqrt(2);\nfor k = 1:3\n fprintf('%.4f\\n', r ^ k);\nend",
        "for k in <<(1, 2, 3)|()>>:\n        print(f'{2 ** (k / 2):.4f}')\n    return 2**0.5",
    ),
}

RIGHT = {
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
