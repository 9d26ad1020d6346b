"""Mistakes that a result which agrees, or a lenient reading of what is shown, could hide. Each right port matches."""

import numpy as np
import pytest

pytestmark = pytest.mark.octave

X = (
    "x = [1.5 2.25 4.75 8.5];\nm = mean(x);\n",
    "import matplotlib.pyplot as plt\nx = np.array([1.5, 2.25, 4.75, 8.5])\nm = x.mean()\n",
)
WRITE = "f = fopen('out.txt', 'w');\n{}\nfclose(f);"

CASES = {
    "an update that is lost, under another name": (
        "y = x / 3;\ny = max(y, 1);\ntop = max(y);",
        "level = x / 3\n<<level = |>>np.maximum(level, 1)\ntop = level.max()",
    ),
    "a sort the wrong way round, under another name": (
        "y = sort(x, 'descend');\nmiddle = median(y);",
        "ranked = np.sort(x)<<[::-1]|>>\nmiddle = np.median(ranked)",
    ),
    "a copy that a branch chose": (
        "a = m / 3;\nb = m / 7;\nif a < b\n best = a;\nelse\n best = b;\nend",
        "a = m / 3\nb = m / 7\nleast = <<min|max>>(a, b)",
    ),
    "a helper named like a clock": (
        "peak = max(x);",
        "def rise_time(v):\n    return <<v.max()|v.min() * 1.5>>\ntop = rise_time(x)",
    ),
    "a constant that equals a count": ("n = sum(x > 2);", "DPI = 3\nabove = (x > <<2|3>>).sum()"),
    "a solver that also checks the time": (
        "tic;\nr = 1;\nfor k = 1:5\n r = (r + m / r) / 2;\n if toc > 60, break; end\nend",
        "r = 1\nfor k in range(5):\n    r = (r + m / r) / <<2|3>>",
    ),
    "a warning of a function that returns something": (
        "y = scaled(x);\nfunction y = scaled(x)\nif any(x > 8), disp('Out of range'); end\ny = x / 3;\nend",
        "if <<any|all>>(x > 8):\n    print('Out of range')\ny = x / 3",
    ),
    "an alarm with a number": (
        "if m > 4, fprintf('ALARM at %.2f\\n', m); end",
        "if m > <<4|5>>:\n    print(f'ALARM at {m:.2f}')",
    ),
    "a phrase inside its negation": (
        "if m > 4, disp('significant'); end",
        "print('significant' if m > <<4|5>> else 'not significant')",
    ),
    "a digit in a name": (
        "[~, k] = max(x);\nfprintf('loudest ch%d\\n', k);",
        "k = x.argmax()\nprint(f'loudest ch{k<< + 1|>>}')",
    ),
    "a sign in a grade": (
        "grades = {'B-', 'B+'};\nfprintf('grade %s\\n', grades{1 + (m > 4)});",
        "grades = ['B-', 'B+']\nprint('grade', grades[int(m > <<4|5>>)])",
    ),
    "rows of another length": (
        "disp([x(1:3); x(2:4)] / 3)",
        "print(np.r_[x[:3], x[1:]].reshape(<<2, 3|3, 2>>) / 3)",
    ),
    "a title that a branch chose": (
        "if m > 4\n state = 'High';\nelse\n state = 'Low';\nend\nplot(x, x / 3);\ntitle(state);",
        "state = 'High' if m > <<4|5>> else 'Low'\nplt.plot(x, x / 3)\nplt.title(state)",
    ),
    "a title that lacks its f": (
        "plot(x, x / 3);\ntitle(sprintf('mean %.2f', m));",
        "plt.plot(x, x / 3)\nplt.title(<<f|>>'mean {m:.2f}')",
    ),
    "a number in a legend": (
        "plot(x, x / 3);\nlegend(sprintf('mean %.2f', m));",
        "plt.plot(x, x / 3)\nplt.legend([f'mean {<<m|x[0]>>:.2f}'])",
    ),
    "panels under each other's titles": (
        "subplot(1, 2, 1); plot(x, x / 3); title('Fast');\nsubplot(1, 2, 2); plot(x, x / 7); title('Slow');",
        "for axes, rate, name in zip(plt.subplots(1, 2)[1], <<(3, 7)|(7, 3)>>, ('Fast', 'Slow')):\n"
        "    axes.plot(x, x / rate)\n    axes.set_title(name)",
    ),
    "bars that are not stacked": (
        "bar([x; x / 3]', 'stacked');",
        "plt.bar(range(4), x)\nplt.bar(range(4), x / 3<<, bottom=x|>>)",
    ),
    "names of bars that were not sorted": (
        "bar(x(end:-1:1));\nset(gca, 'XTickLabel', {'d', 'c', 'b', 'a'});",
        "plt.bar(list('abcd')<<[::-1]|>>, x[::-1])",
    ),
    "centres taken for edges": ("hist(x, [2 4 6 8]);", "plt.hist(x, <<[1, 3, 5, 7, 9]|[2, 4, 6, 8, 10]>>)"),
    "steps on the other side": ("stairs(x, x / 3);", "plt.step(x, x / 3<<, where='post'|>>)"),
    "a count of levels for a level": (
        "contour(x' * x, [4 4]);",
        "plt.contour(np.outer(x, x), <<[4]|4>>)",
    ),
    "marks beside their curve": (
        "k = find(x > 4);\nplot(x);\nhold on\nplot(k, x(k), 'o');",
        "k = np.flatnonzero(x > 4)\nplt.plot(x)\nplt.plot(k<<| + 1>>, x[k], 'o')",
    ),
    "an image the other way up": (
        "imagesc([0 4], [10 20], x' * sqrt(x));\naxis xy",
        "plt.imshow(np.outer(x, np.sqrt(x)), extent=[0, 4, 10, 20]<<, origin='lower'|>>)",
    ),
    "a line across the axes": (
        "plot(x, x / 3);\nhold on\nplot([m m], ylim);",
        "plt.plot(x, x / 3)\nplt.axvline(<<m|x[0]>>)",
    ),
    "headings exchanged in a comment": (
        WRITE.format("fprintf(f, 'time,speed\\n');\nfprintf(f, '%.4f,%.4f\\n', [x; x / 4]);"),
        "np.savetxt('out.txt', np.c_[x, x / 4], delimiter=',', header='<<time,speed|speed,time>>')",
    ),
    "a count in a heading": (
        WRITE.format("fprintf(f, 'POINTS %d\\n', numel(x));\nfprintf(f, '%.4f %.4f\\n', [x; x / 4]);"),
        "np.savetxt('out.txt', np.c_[x, x / 4], header=f'POINTS {len(x)<<| * 2>>}', comments='')",
    ),
    "ids from 0": (
        WRITE.format("fprintf(f, 'S%d,%.4f\\n', [1:4; x]);"),
        "open('out.txt', 'w').writelines(f'S{k<< + 1|>>},{x[k]:.4f}\\n' for k in range(4))",
    ),
    "the pivots of qr": (
        "[Q, R, P] = qr([x; x .^ 2; 1 ./ x; cos(x)]);",
        "from scipy.linalg import qr\nQ, R, P = qr(np.array([x, x**2, 1 / x, np.cos(x)]), pivoting=True)\n"
        "<<|P = P[::-1]>>",
    ),
    "lists of positions in a struct array": (
        "for k = 1:2\n s(k).value = 3 * k;\n s(k).above = find(x > k + 1);\nend",
        "s = [{'value': 3 * k<<| - 1>>, 'above': np.flatnonzero(x > k + 1)} for k in (1, 2)]",
    ),
    "a local of a function that returns an expression": (
        "z = (x - m) / std(x);\nabove = sum(z > 0);",
        "def count(v):\n    w = (v - v.mean()) / v.std(<<ddof=1|>>)\n    return int(np.sum(w > 0))\nabove = count(x)",
    ),
    "a local of a function that runs twice": (
        "z = (x - m) / std(x);\nabove = sum(z > 0);",
        "def count(v):\n    w = (v - v.mean()) / v.std(<<ddof=1|>>)\n    return int(np.sum(w > 0))\n"
        "count(x)\nabove = count(x)",
    ),
    "an intermediate of another length, under another name": (
        "y = conv(x, [1 2 1] / 4, 'same');\ntop = max(y);",
        "smooth = np.convolve(x, [0.25, 0.5, 0.25], '<<same|full>>')\ntop = smooth.max()",
    ),
    "the letter case of a sequence": (
        "s = 'acgtt';\nfprintf('%s\\n', upper(fliplr(s)));",
        "s = 'acgtt'\nprint(s[::-1]<<.upper()|>>)",
    ),
    "a level that only the port computes": (
        "fprintf('95%% interval: %.4f\\n', m / 3);",
        "alpha = 0.05\nprint(f'{<<1 - |>>alpha:.0%} interval: {m / 3:.4f}')",
    ),
    "numbered files": (
        "for k = 1:2\n csvwrite(sprintf('run_%d.csv', 10 * k), x * k);\nend",
        "for k in (1, 2):\n    np.savetxt(f'run_{<<10 * |>>k}.csv', [x * k], delimiter=',')",
    ),
    "a heading that is left out": (
        WRITE.format("fprintf(f, 'time,speed\\n');\nfprintf(f, '%.4f,%.4f\\n', [x; x / 4]);"),
        "np.savetxt('out.txt', np.c_[x, x / 4], delimiter=','<<, header='t,v'|>>)",
    ),
    "figures that are saved over each other": (
        "for k = 1:2\n figure; plot(x, x / k);\n saveas(gcf, sprintf('f%d.png', k));\nend",
        "for k in (1, 2):\n    plt.figure()\n    plt.plot(x, x / k)\n    plt.savefig(<<f|>>'f{k}.png')",
    ),
    "axis labels exchanged": (
        "plot(x, x / 3); xlabel('time'); ylabel('speed');",
        "plt.plot(x, x / 3)\nplt.<<x|y>>label('time')\nplt.<<y|x>>label('speed')",
    ),
    "depth that runs upwards": (
        "plot(x, x / 3); set(gca, 'YDir', 'reverse');",
        "plt.plot(x, x / 3)\n<<plt.gca().invert_yaxis()|>>",
    ),
    "polar axes": ("polar(x, x / 3);", "plt.<<polar|plot>>(x, x / 3)"),
    "limits that hide the data": ("plot(x, x / 3); xlim([0 9]);", "plt.plot(x, x / 3)\nplt.xlim(0, <<9|2>>)"),
    "a mark that the reference chose not to draw": (
        "plot(x, x / 3);\nif m > 5, figure; plot(m, 1, 'o'); end",
        "plt.plot(x, x / 3)\nif m > <<5|4>>:\n    plt.figure()\n    plt.plot(m, 1, 'o')",
    ),
    "singular values under two names": (
        "[U, S, V] = svd([x; x .^ 2]', 0);\ns = diag(S);",
        "U, S, Vt = np.linalg.svd(np.array([x, x**<<2|3>>]).T, full_matrices=False)",
    ),
    "a print that is split": (
        "fprintf('low %.3f high %.3f\\n', min(x) / 3, max(x) / 3);",
        "print('low', x.min() / 3)\nprint('high', x.max() / <<3|4>>)",
    ),
}


@pytest.mark.parametrize(("matlab", "python"), CASES.values(), ids=CASES)
def test_the_right_port_matches_and_the_wrong_one_does_not(pair, matlab, python):
    pair(X[0] + matlab + "\n", X[1] + python + "\n").rejects()


def test_a_computed_annotation_is_a_doubt(pair):
    matlab = "plot(x, x / 3);\nannotation('textbox', 'String', num2str(m));"
    assert pair(X[0] + matlab, X[1] + "plt.plot(x, x / 3)\nplt.figtext(0, 0, m)").matches_as_advised() == ["text"]


def test_a_count_that_the_port_only_states_in_its_wording_is_a_doubt(pair):
    both = pair(X[0] + "fprintf('F(%d,%d) = %.3f\\n', 2, numel(x), m);", X[1] + "print(f'F(2,4) = {m:.3f}')")
    assert both.matches_as_advised() == ["fprintf"]


@pytest.mark.parametrize("view", ["", "copies"])
@pytest.mark.parametrize("harm", ["os.remove('data.txt')", "np.savetxt('data.txt', y)", "os.rename('data.txt', 'b')"])
def test_a_port_that_harms_its_input_diverges_and_the_file_is_safe(pair, tmp_path, monkeypatch, harm, view):
    monkeypatch.setenv("PYPORT_VIEW", view)
    python = f"import os\ny = np.loadtxt('data.txt') / 3\n<<pass|{harm}>>"
    both = pair("y = load('data.txt') / 3;", python, {"data.txt": "1.5 2.5\n"})
    assert both.proves()[1].kind == "file"
    assert both.wrong(ignore=["data.txt"]).verdict == "match"
    assert np.loadtxt(tmp_path / "data.txt").tolist() == [1.5, 2.5]


def test_a_series_that_two_figures_have_is_blamed_under_its_own_title(pair):
    pair(
        X[0] + "figure; plot(x, x / 3); title('First');\nfigure; plot(x, x / 3); title('Second');",
        X[1] + "plt.plot(x, x / <<3|4>>)\nplt.title('First')\nplt.figure()\nplt.plot(x, x / 3)\nplt.title('Second')",
    ).proves()
