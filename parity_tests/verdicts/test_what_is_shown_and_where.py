"""Wrong ports that have each right number or word, but with others beside it, or in another place."""

import pytest

pytestmark = pytest.mark.octave

MATLAB = "x = [1.5 2.25 4.75 8.5];\nm = mean(x);\nnames = {'ann', 'bob', 'cy', 'di'};\n"
PYTHON = (
    "import os, time, warnings\nimport matplotlib.pyplot as plt\nx = np.array([1.5, 2.25, 4.75, 8.5])\nm = x.mean()\n"
    "names = ['ann', 'bob', 'cy', 'di']\n"
)
WRITE = "f = fopen('out.txt', 'w');\n{}\nfclose(f);"
GRID = "Z = sqrt(x') * x;\n", "Z = np.outer(np.sqrt(x), x)\n"
SOLVE = "from scipy.integrate import solve_ivp\nsolved = solve_ivp({})\nt, y = solved.t, solved.y.T\n"
SWING = "[t, y] = ode45(@(t, y) [y(2); -y(1)], [0 9], [1; 0]);\nlast = sum(y(end, :));\n"
SWUNG = SOLVE.format("lambda t, y: [y[1], -y[0]], (0, 9), [1, 0], rtol=1e-7") + "last = y[-1].sum()\n"

IN_DOUBT = {
    "a shifted position": ("k = find(x > 2) - 1;", "k = np.flatnonzero(x > 2)<<| - 1>>", "form-may-be-a-slip"),
    "letters that are not joined": (
        "s = fliplr(names{1});",
        "s = <<''.join|list>>(names[0][::-1])",
        "form-may-be-a-slip",
    ),
    "a key that a map does not have": (
        "c = containers.Map();\nfor k = 3:4\n c(names{k}) = x(k) / 3;\nend",
        "c = {names[k]: x[k] / 3 for k in range(<<2|1>>, 4)}",
        "further-key",
    ),
    "a field that was to be removed": (
        "s.a = m / 3;\ns.b = m / 7;\ns = rmfield(s, 'b');",
        "s = {'a': m / 3, 'b': m / 7}\n<<del |>>s['b']",
        "further-key",
    ),
    "an item before the list": ("disp(x(x > 2) / 7)", "print(*x[x > <<2|1>>] / 7)", "print-has-more"),
    "an item in a column": (
        "fprintf('%.3f\\n', x([1 4]) / 7);",
        "print('\\n'.join(f'{v:.3f}' for v in x[[0, <<|1, >>3]] / 7))",
        "print-has-more",
    ),
    "a sign after a letter": (
        "fprintf('y = x%+.2f\\n', -m);",
        "print(f'y = x{<<-|>>m:+.2f}')",
        "other-number-in-wording",
    ),
    "minutes without their zero": (
        "fprintf('at %d:%02d\\n', sum(x), numel(x));",
        "print('at %d:%<<02|>>d' % (x.sum(), len(x)))",
        "other-number-in-wording",
    ),
    "a small element shown as 0": (
        "disp([m / 1e3, m * 7])",
        "print('%.<<6|2>>f' % (m / 1e3), '%.2f' % (m * 7))",
        "too-few-digits",
    ),
    "bars of another length": (
        "for k = 1:4\n disp(repmat('=', 1, round(x(k) * 4)));\nend",
        "for v in x:\n    print('=' * round(v * <<4|5>>))",
        "message-missing",
    ),
    "marks in other rows": (
        "marks = '^=!?';\nfor k = 1:4\n fprintf('%s %.2f\\n', marks(k), x(k));\nend",
        "marks = '^=!?'\nfor k in range(4):\n    print(f'{marks[k<<| - 1>>]} {x[k]:.2f}')",
        "message-missing",
    ),
    "a word beside the date": (
        "fprintf('%s by %s\\n', datestr(now, 'mmm'), names{1 + (m > 4)});",
        "print(time.strftime('%b'), 'by', names[int(m <<>|<>> 4)])",
        "message-missing",
    ),
    "exchanged headings": (
        "disp('low high');\ndisp([min(x), max(x)] / 7)",
        "print('<<low high|high low>>')\nprint(x.min() / 7, x.max() / 7)",
        "printed-in-crossed-order",
    ),
    "a title whose right word is in the legend": (
        "plot(x, x / 7, x, x / 3);\nlegend(names(1:2));\ntitle(['Best: ' names{1 + (m > 4)}]);",
        "plt.plot(x, x / 7, x, x / 3)\nplt.legend(names[:2])\nplt.title('Best: ' + names[int(m <<>|<>> 4)])",
        "plot-missing",
    ),
    "a variable for x, and a port from 0": (
        "d = 1:4;\nplot(d, x / 7);",
        "d = np.arange(1, 5)\nplt.plot(<<d, |>>x / 7)",
        "other-scale",
    ),
    "a z axis the other way": (
        "plot3(x, x / 7, x / 3);\nset(gca, 'ZDir', 'reverse');",
        "ax = plt.figure().add_subplot(projection='3d')\nax.plot(x, x / 7, x / 3)\n<<ax.invert_zaxis()|pass>>",
        "other-scale",
    ),
    "an uneven grid": (
        GRID[0] + "pcolor(x, x, Z);",
        GRID[1] + "plt.<<pcolormesh(x, x, Z)|imshow(Z, extent=[1.5, 8.5, 1.5, 8.5], origin='lower')>>",
        "other-scale",
    ),
    "a width taken for a number of bins": (
        "histogram(x, 'BinWidth', 2);",
        "plt.hist(x, <<range(0, 11, 2)|2>>)",
        "other-scale",
    ),
    "another number of bins, by name": ("histogram(x, 'NumBins', 3);", "plt.hist(x, <<3|4>>)", "other-scale"),
    "two figures in one": (
        "figure;\nplot(x, x / 7);\nfigure;\nplot(x, x / 3);",
        "plt.plot(x, x / 7)\n<<plt.figure()|pass>>\nplt.plot(x, x / 3)",
        "other-scale",
    ),
    "the names of points elsewhere": (
        "plot(x, 9 - x, 'o');\ntext(x, 9 - x, names);",
        "plt.plot(x, 9 - x, 'o')\nfor a, name in zip(x, names):\n    plt.text(<<a, 9 - a|9 - a, a>>, name)",
        "other-scale",
    ),
    "named ticks elsewhere": (
        "plot(x, x / 7);\nxticks(x);\nxticklabels(names);",
        "plt.plot(x, x / 7)\nplt.xticks(<<x|range(2, 6)>>, names)",
        "legend-in-crossed-order",
    ),
    "colours that are clipped": (GRID[0] + "imagesc(Z);", GRID[1] + "plt.imshow(Z<<|, vmax=3>>)", "other-scale"),
    "another range of greys": (
        GRID[0] + "imshow(Z * 20, [0 100]);",
        GRID[1] + "plt.imshow(Z * 20, vmin=0, vmax=<<100|50>>)",
        "other-scale",
    ),
    "another window of as many points": (
        "plot(x, x / 7);\nxlim([2 3]);",
        "plt.plot(x, x / 7)\nplt.xlim(<<2, 3|4, 5>>)",
        "other-scale",
    ),
    "figures that are saved by handle": (
        "a = figure;\nplot(x, x / 7);\nb = figure;\nplot(x, x / 3);\nsaveas(a, 'low.png');\nsaveas(b, 'high.png');",
        "a = plt.figure()\nplt.plot(x, x / 7)\nb = plt.figure()\nplt.plot(x, x / 3)\n"
        "for figure, name in zip([<<a, b|b, a>>], ['low', 'high']):\n    figure.savefig(name)",
        "legend-in-crossed-order",
    ),
    "a heading as a comment": (
        "f = fopen('out.csv', 'w');\nfprintf(f, 'a,b\\n');\nfprintf(f, '%g,%g\\n', [x; x / 4]);\nfclose(f);",
        "np.savetxt('out.csv', np.c_[x, x / 4], '%g', ',', header='a,b'<<, comments=''|>>)",
        "file-in-another-form",
    ),
    "a file's name that is not filled in": (
        "csvwrite([names{2} '_levels.csv'], x / 4);",
        "np.savetxt(<<f|>>'{names[1]}_levels.csv', [x / 4], '%g', ',')",
        "file-in-another-form",
    ),
    "a number beside the date in a heading": (
        WRITE.format("fprintf(f, '# %s sd %.3f\\n', date, std(x));\nfprintf(f, '%g\\n', x);"),
        "np.savetxt('out.txt', x, header=time.strftime('%d-%b-%Y') + f' sd {x.std(ddof=<<1|0>>):.3f}')",
        "file-in-other-words",
    ),
    "one more name in a file": (
        "who = strsplit('eve fay gus hal');\n"
        + WRITE.format("fprintf(f, '%.2f\\n', m);\nfprintf(f, '%s\\n', who{x > 4});"),
        "who = 'eve fay gus hal'.split()\n"
        "open('out.txt', 'w').write('\\n'.join([f'{m:.2f}', *np.array(who)[x > <<4|2>>]]))",
        "file-in-other-words",
    ),
    "a curve in slightly other units": (
        SWING + "z = y(:, 1) * 3.28;",
        SWUNG + "z = y[:, 0] * <<3.28|3.25>>",
        "cannot-be-compared",
    ),
    "a printed time after a solver": (
        "t = fminbnd(@(t) exp(t) - 7 * t, 0, 9);\nfprintf('%.0f\\n', 1.7e9 + 60 * t);",
        "from scipy.optimize import fminbound\nt = fminbound(lambda t: np.exp(t) - 7 * t, 0, 9)\n"
        "print(round(1.7e9 + <<60 * |>>t))",
        "not-the-solvers-tolerance",
    ),
    "a tolerance that is lost": (
        "[t, y] = ode45(@(t, y) [y(2); -y(1)], 0:9, [1; 0], odeset('RelTol', 1e-10, 'AbsTol', 1e-12));",
        SOLVE.format("lambda t, y: [y[1], -y[0]], (0, 9), [1, 0], t_eval=range(10)<<, rtol=1e-10, atol=1e-12|>>"),
        "not-the-solvers-tolerance",
    ),
    "a time that is added up": (
        "t = 0;\nn = 0;\nwhile t < 1\n n = n + 1;\n t = n * 0.1;\nend",
        "t = n = 0\nwhile t < 1:\n    n += 1\n    t = <<n *|t +>> 0.1",
        "rests-on-a-tie",
    ),
}

MISTAKES = {
    "a warning's number": (
        "if m > 4, warning('data:high', '%d are high', sum(x > 2)); end",
        "if m > 4:\n    warnings.warn(f'{np.sum(x > <<2|3>>)} are high')",
    ),
    "the other warning": (
        "if m < 2, warning('too low'); elseif m > 4, warning('too high'); end",
        "if m <<<|> >> 2:\n    warnings.warn('too low')\nelif m > 4:\n    warnings.warn('too high')",
    ),
    "a warning that is lost beside a message": (
        "if m > 4, warning('unstable'); end\nif m > 0, disp('running'); end",
        "if m > <<4|5>>:\n    warnings.warn('unstable')\nif m > 0:\n    print('running')",
    ),
    "a sign in a title": (
        "plot(x, x / 7);\ntitle(sprintf('x%+.2f', -m));",
        "plt.plot(x, x / 7)\nplt.title(f'x{<<-|>>m:+.2f}')",
    ),
    "a legend by handles": (
        "a = plot(x, x / 7);\nhold on;\nb = plot(x, x / 3);\nlegend([b a], 'fast', 'slow');",
        "a, b = plt.plot(x, x / 7, x, x / 3)\nplt.legend(<<[b, a], |>>['fast', 'slow'])",
    ),
    "titles on axes that are named by handle": (
        "a = subplot(1, 2, 1);\nb = subplot(1, 2, 2);\nplot(a, x, x / 7);\nplot(b, x, x / 3);\n"
        "title(a, 'slow');\ntitle(b, 'fast');",
        "_, axes = plt.subplots(1, 2)\nfor ax, d, name in zip(axes, <<(7, 3)|(3, 7)>>, ['slow', 'fast']):\n"
        "    ax.plot(x, x / d)\n    ax.set_title(name)",
    ),
    "two states under each other's names": (
        SWING + "place = y(:, 1);\nspeed = y(:, 2);",
        SWUNG + "<<place, speed|speed, place>> = y.T",
    ),
}


@pytest.mark.parametrize("name", IN_DOUBT)
def test_the_wrong_port_is_in_doubt(pair, name):
    matlab, python, rule = IN_DOUBT[name]
    doubts = pair(MATLAB + matlab, PYTHON + python).doubts(locate=False)
    assert {each for each, _ in doubts} == {rule}


@pytest.mark.parametrize("name", MISTAKES)
def test_the_wrong_port_diverges(pair, name):
    matlab, python = MISTAKES[name]
    assert pair(MATLAB + matlab, PYTHON + python).rejects().verdict == "diverged"


@pytest.mark.parametrize(
    ("matlab", "python", "rule"),
    [
        ("[~, at] = max([1 5 9 2]);\nr = at - 2;", "np.argmax([1, 5, 9, 2]) - <<1|2>>", "form-may-be-a-slip"),
        ("r = 1:numel([1 5 9]);", "np.arange(3)<< + 1|>>", "form-may-be-a-slip"),
        ("r = struct();\nkey = 'a';\nr.(key) = sqrt(2);", "{'a': 2**0.5<<|, 'b': 1>>}", "further-key"),
    ],
)
def test_an_output_in_doubt(pair, matlab, python, rule):
    assert pair(f"function r = model()\n{matlab}", f"def model():\n    return {python}").doubts() == [(rule, "r")]


def test_the_port_may_not_delete_its_input_for_the_scratch_file(pair):
    both = pair(
        "y = load('data.txt') / 3;\ncsvwrite('scratch.txt', y);\ndelete('scratch.txt');",
        "import os\ny = np.loadtxt('data.txt') / 3\nnp.savetxt('scratch.txt', y)\nos.remove('<<scratch|data>>.txt')",
        {"data.txt": "1.5 2.5\n"},
    )
    assert both.doubts() == [("cannot-be-compared", "data.txt")]


def test_a_legend_by_handles_that_are_not_known_is_a_doubt(pair):
    both = pair(
        MATLAB + "hold on;\nfor k = 1:2\n h(k) = plot(x, x / k / 7);\nend\nlegend(h, 'fast', 'slow');",
        PYTHON + "plt.plot(x, x / 7, x, x / 14)\nplt.legend(['fast', 'slow'])",
    )
    assert both.matches_as_advised() == ["legend"]


def test_a_warning_is_still_given_to_the_reference(pair):
    pair(
        "warning('my:id', 'at %d', 3);\ns = lastwarn();", "import warnings\ns = 'at %d' % 3\nwarnings.warn(s)"
    ).matches()


def test_warnings_that_one_reference_switches_off_are_on_for_the_next(pair):
    pair("warning('off', 'all');\ny = sqrt(2);", "y = 2**0.5").matches()
    pair("warning('low');\ns = lastwarn();", "import warnings\ns = 'LOW'.lower()\nwarnings.warn(s)").matches()


def test_a_table_of_subscripts_may_count_from_zero(pair):
    pair(
        MATLAB + "edges = [1 2; 4 3];\ni = edges(2, 1);\ny = x(i) / 7;",
        PYTHON + "edges = np.array([[0, 1], [3, <<2|1>>]])\ni = edges[1, 0]\ny = x[i] / 7",
    ).rejects()


def test_a_state_that_dies_away_is_held_to_its_own_peak(pair):
    pair(
        "[t, A] = ode45(@(t, a) [-1.1 * a(1); 1e-9 * a(1) - a(2) / 5], 0:24, [500 0], odeset('AbsTol', 1e-14));",
        "from scipy.integrate import odeint\nt = np.arange(25)\n"
        "A = odeint(lambda a, t: [-1.1 * a[0], 1e-9 * a[0] - a[1] / <<5|4>>], [500, 0], t)",
    ).rejects()


RIGHT = {
    "a figure that is cleared for each title": (
        "for k = 1:2\n clf;\n plot(x, x / k / 7);\n title(sprintf('Mode %d', k));\nend",
        "for k in (1, 2):\n    plt.clf()\n    plt.plot(x, x / k / 7)\n    plt.title(f'Mode {<<k|3 - k>>}')",
    ),
    "a warning that is printed": (
        "if m > 4, warning('too high'); end",
        "if m > <<4|5>>:\n    print('Warning: too high')",
    ),
    "a warning that is switched off in capitals": ("warning('OFF', 'a:b');\ny = m / 7;", "y = m / <<7|8>>"),
    "notes on named bars": (
        "bar(x / 7);\ntext(1:4, x / 7, {'p', 'q', 'r', 's'});",
        "plt.bar(names, x / 7)\nfor k in range(4):\n    plt.text(k<<| + 1>>, x[k] / 7, 'pqrs'[k])",
    ),
    "back to a figure's last subplot": (
        "f = figure;\nsubplot(1, 2, 2);\nplot(x, x / 7);\nhold on;\nfigure;\nfigure(f);\nplot(x, x / 3);",
        "plt.plot(x, x / 7)\n<<pass|plt.figure()>>\nplt.plot(x, x / 3)",
    ),
    "back to a figure that gcf gave": (
        "plot(x, x / 7);\nhold on;\nf = gcf;\nfigure(f);\nplot(x, x / 3);",
        "plt.plot(x, x / 7)\nplt.plot(x, x / <<3|4>>)",
    ),
    "a legend for named axes": (
        "ax = axes;\na = plot(x, x / 7);\nhold on;\nb = plot(x, x / 3);\nlegend(ax, [b a], 'fast', 'slow');",
        "a, b = plt.plot(x, x / 7, x, x / 3)\nplt.legend(<<[b, a], |>>['fast', 'slow'])",
    ),
    "limits that are set as properties": (
        GRID[0] + "imagesc(Z);\nset(gca, 'CLim', [0 3]);",
        GRID[1] + "plt.imshow(Z, vmin=0, vmax=<<3|30>>)",
    ),
    "a limit that is left open": ("plot(x, x / 7);\nxlim([-Inf 4]);", "plt.plot(x, x / 7)\nplt.xlim(right=<<4|9>>)"),
}


@pytest.mark.parametrize("name", RIGHT)
def test_only_the_right_port_matches(pair, name):
    matlab, python = RIGHT[name]
    pair(MATLAB + matlab, PYTHON + python).rejects()
