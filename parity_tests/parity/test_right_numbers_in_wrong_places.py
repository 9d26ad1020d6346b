"""Wrong ports whose right numbers are all there somewhere: behind a summary, in another order, or under other words."""

import numpy as np
import pytest

pytestmark = pytest.mark.octave

X = "x = [2.1 -7.4 1.9 5.6 4.4];\n", "import matplotlib.pyplot as plt\nx = np.array([2.1, -7.4, 1.9, 5.6, 4.4])\n"

SCRIPTS = {
    "a conserved sum": (
        "u = x;\nfor k = 1:9\n  u = u + 0.1 * (circshift(u, 1) - u);\nend\nmass = sum(u);",
        "u = x.copy()\nfor k in range(9):\n    u = u + <<0.1|0.4>> * (np.roll(u, 1) - u)\nmass = u.sum()",
    ),
    "a conserved sum, renamed": (
        "u = x + 0.1 * (circshift(x, 1) - x);\nmass = sum(u);",
        "heat = x + <<0.1|0.4>> * (np.roll(x, 1) - x)\ntotal = heat.sum()",
    ),
    "a maximum that the input holds": ("peak = max(x);", "largest = <<x|np.abs(x)>>.max()"),
    "a helper that returns its input": (
        "y = x - mean(x);",
        "def centre(v):\n    c = v - v.mean()\n    return <<c|v>>\ncentred = centre(x)",
    ),
    "a solver whose last time agrees": (
        "[t, y] = ode45(@(t, y) -0.5 * y, [0 4.5], 2);\nT = t(end);",
        "from scipy.integrate import solve_ivp\nsol = solve_ivp(lambda t, y: <<-0.5|0.5>> * y, [0, 4.5], [2.0])\n"
        "t, y = sol.t, sol.y[0]\nT = t[-1]",
    ),
    "numbers under reworded labels": (
        "m = mean(x);\ns = std(x);\nfprintf('mean = %.3f, std = %.3f\\n', m, s);",
        "m, s = x.mean(), x.std(ddof=1)\nprint('Mean value: %.3f, std dev: %.3f' % <<(m, s)|(s, m)>>)",
    ),
    "a difference that the print rounds away": (
        "m = mean(x) / 7;\nfprintf('%.3f\\n', m);",
        "level = x.mean() / <<7|7.0001>>\nprint(f'{level:.3f}')",
    ),
    "rows in another order": (
        "for k = 5:-1:1\n  fprintf('%.1f\\n', x(k));\nend",
        "for v in <<x[::-1]|x>>:\n    print(f'{v:.1f}')",
    ),
    "an element too many": ("disp(x(1:2));", "print(x[:<<2|3>>])"),
    "too few digits": ("fprintf('%.3e\\n', mean(x) / 1e7);", "print(f'{x.mean() / 1e7:<<.3e|.3f>>}')"),
    "messages in another sequence": (
        "m = mean(x);\nfor v = x\n  if v >= 2.1\n    disp('pass');\n  else\n    disp('fail');\n  end\nend",
        "m = x.mean()\nfor v in x:\n    if v <<>=|> >> 2.1:\n        print('pass')\n    else:\n        print('fail')",
    ),
    "points joined in another order": (
        "plot(sort(x), sort(x) .^ 2);",
        "plt.plot(*(lambda v: (v, v**2))(<<np.sort(x)|x>>))",
    ),
    "groups that cut across each other": (
        "plot(x(x > 2.1), -x(x > 2.1), 'o', x(x <= 2.1), -x(x <= 2.1), 'x');",
        "g = x > <<2.1|2.0>>\nplt.plot(x[g], -x[g], 'o', x[~g], -x[~g], 'x')",
    ),
    "error bars from a data frame": (
        "e = abs(x) / 9;\nerrorbar(1:5, x, e);",
        "import pandas as pd\nt = pd.DataFrame({'x': x, 'e': abs(x) / 9}, range(1, 6))\n"
        "plt.errorbar(t.index, t['x'], yerr=t['e']<<| * 2>>)",
    ),
    "other bins": ("hist(x, 3);", "plt.hist(x, <<3|10>>)"),
    "other colours": ("scatter(x, -x, 9, x .^ 2);", "plt.scatter(x, -x, c=x ** <<2|3>>)"),
    "bars at other places": ("bar(1:5, x);", "plt.bar(np.arange(1, 6)[::<<1|-1>>], x)"),
    "a number in a title": (
        "plot(x);\ntitle(sprintf('std %.3f', std(x)));",
        "plt.plot(x)\nplt.title(f'std {x.std(ddof=<<1|0>>):.3f}')",
    ),
    "another kind of plot": ("hist(x);", "plt.<<hist|plot>>(x)"),
    "exchanged headings": (
        "f = fopen('o.csv', 'w');\nfprintf(f, 'time,speed\\n');\nfprintf(f, '%.2f,%.2f\\n', [x; 2 * x]);\nfclose(f);",
        "np.savetxt('o.csv', np.c_[x, 2 * x], '%.2f', ',', header='<<time,speed|speed,time>>', comments='')",
    ),
    "a word that the reference did not choose": (
        "f = fopen('o.txt', 'w');\nfprintf(f, '%.2f\\n', mean(x));\n"
        "if min(x) < 0, fprintf(f, 'FAILED'); else, fprintf(f, 'PASSED'); end\nfclose(f);",
        "with open('o.txt', 'w') as f:\n"
        "    f.write(f'{x.mean():.2f}\\n' + ('FAILED' if x.<<min|max>>() < 0 else 'PASSED'))",
    ),
    "one row for a table": (
        "csvwrite('o.csv', [x; 2 * x]);",
        "np.savetxt('o.csv', np.array([x, 2 * x])<<|.ravel()>>, delimiter=',')",
    ),
    "exchanged files": (
        "csvwrite('a.csv', x(1:3));\ncsvwrite('b.csv', x(4:5));",
        "for name, part in zip('<<ab|ba>>', (x[:3], x[3:])):\n    np.savetxt(name + '.txt', part)",
    ),
}

FUNCTIONS = {
    "a count beside an index": (
        "function s = model(x)\n[s.peak, s.where] = max(x(:));\ns.count = sum(x(:) >= 2.1);\nend",
        "def model(x):\n    return {'peak': x.max(), 'where': x.T.argmax(), 'count': np.sum(x > <<2.0|2.1>>)}",
    ),
    "a row from 1 and a column from 0": (
        "function [r, c] = model(x)\n[~, k] = max(x(:));\n[r, c] = ind2sub(size(x), k);\nend",
        "def model(x):\n    r, c = np.unravel_index(x.argmax(), x.shape)\n    return r<<| + 1>>, c",
    ),
}


@pytest.mark.parametrize(("matlab", "python"), SCRIPTS.values(), ids=SCRIPTS)
def test_the_right_script_matches_and_the_wrong_one_does_not(pair, matlab, python):
    pair(X[0] + matlab, X[1] + python).rejects()


@pytest.mark.parametrize(("matlab", "python"), FUNCTIONS.values(), ids=FUNCTIONS)
def test_counting_from_zero_covers_only_what_it_should(pair, matlab, python):
    pair(matlab, python).rejects(np.array([[2.1, -7.4, 1.9], [4.4, 0.5, 5.6]]))


def test_a_namesake_with_a_meaning_of_its_own_is_a_doubt(pair):
    both = pair(X[0] + "d = x - mean(x);\nv = sum(d .^ 2);", X[1] + "d = (x - x.mean()) ** 2\nv = d.sum()")
    assert both.matches_as_advised() == ["d"]


def test_an_index_from_zero_passes_where_the_port_subscripts_with_it(pair):
    pair(X[0] + "[s, order] = sort(x);", X[1] + "order = np.argsort(x)\ns = x[order]").matches()


def test_a_mask_of_zeros_is_no_mask_counted_from_zero(pair):
    matlab = "small = x < 2;\ny = x;\ny(small) = x(small) * 1;"
    python = "small = x < <<2|-9>>\ny = x.copy()\ny[small] = x[small] * 1"
    pair(X[0] + matlab, X[1] + python).rejects(strict=True)
