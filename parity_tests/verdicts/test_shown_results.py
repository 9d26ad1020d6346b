"""The right numbers, printed, drawn, saved or returned in a way that says something else. Each right port matches."""

import pytest

from parity_tests.verdicts.test_blind_results import WRITE, X

pytestmark = pytest.mark.octave

VALUES = {
    "min for max, under other names": (
        "lo = min(x / 3);\nhi = max(x / 3);\nspan = hi - lo;",
        "lower = np.min(x / 3)\nupper = np.<<max|min>>(x / 3)\nspan = np.ptp(x / 3)",
    ),
    "the first element for the last": (
        "c = cumsum(x) / 3;\nopening = c(1);\nclosing = c(end);",
        "c = np.cumsum(x) / 3\nopening = c[0]\nfinal = c[<<-1|0>>]",
    ),
    "a conversion that is lost": (
        "v = m / 3;\nv = v * 3.6;\nlegal = v < 50;",
        "speed = m / 3<< * 3.6|>>\nlegal = speed < 50",
    ),
    "a mean over every axis": (
        "A = [x; x .^ 2]';\nmu = mean(A);\nsd = std(A - mu);",
        "A = np.c_[x, x**2]\ncentre = A.mean(<<0|>>)\nsd = (A - centre).std(axis=0, ddof=1)",
    ),
    "a private attribute": (
        "sd = std(x);\nwide = sd > 1;",
        "class S:\n    def __init__(self):\n        self._sd = x.std(<<ddof=1|>>)\nwide = S()._sd > 1",
    ),
    "a key of the variable's name": (
        "lo = min(x) / 3;\nhi = max(x) / 3;\nload_ = hi;",
        "lo = x.min() / 3\nhi = x.max() / 3\nsummary = {'load': <<hi|lo>>}",
    ),
    "an intermediate that only the port prints": (
        "s = std(x);\nwide = s > 1;",
        "print('s =', x.std(<<ddof=1|>>))\nwide = x.std() > 1",
    ),
    "a search without its loop": (
        "for day = 1:4\n if x(day) > 4, break; end\nend",
        "day = np.argmax(x > <<4|2>>)",
    ),
    "a set for a queue": ("queue = fliplr(x) / 3;", "queue = <<list|set>>(x[::-1] / 3)"),
    "a maximum that is not taken": (
        "for n = 1:2\n err = max(x / n / 3);\nend",
        "for n in (1, 2):\n    err = (x / n / 3)<<.max()|>>",
    ),
    "a step that does nothing": (
        "d = x - m;\nsizes = abs(d);\nrms = sqrt(mean(sizes .^ 2));",
        "d = x - m\nerrors = <<abs(d)|d>>\nrms = np.sqrt(np.mean(errors**2))",
    ),
    "a table that is never put together": (
        "a = x / 3;\nb = x .^ 2;\nboth = [a; b];",
        "a = x / 3\nb = x**2\n<<table = np.array([a, b])|>>",
    ),
    "a cube whose axes are rotated": (
        "C = reshape(1:8, 2, 2, 2) / 3;",
        "C = (np.arange(1, 9) / 3).reshape(2, 2, 2, order='F')<<|.transpose(2, 0, 1)>>",
    ),
    "a table built by columns": (
        "T = [1; 2] * x / 3;",
        "T = <<[[k * value / 3 for value in x] for k in (1, 2)]|[[k * value / 3 for k in (1, 2)] for value in x]>>",
    ),
    "every pass for the last": (
        "for k = 1:4\n last = x(k) / 3;\nend",
        "last = [value / 3 for value in x]<<[-1]|>>",
    ),
    "a maximum of which only the place is kept": (
        "[peak, at] = max(x / 3);\nbefore = x(at - 1);",
        "at = np.argmax(x / 3)\nbefore = x[at - 1]\n<<peak = x.max() / 3|>>",
    ),
}
PRINTS = {
    "a count that is typed in": (
        "n = numel(x);\nfprintf('Samples: %d\\n', n);",
        "n = 4\nprint('Samples:', <<n|'none'>>)",
    ),
    "an empty list under the heading": (
        "big = x(x > 2);\ndisp('Outliers:');\ndisp(big);",
        "big = x[x > 2]\nprint('Outliers:')\nprint(big<<|[big < 2]>>)",
    ),
    "the grade E": ("g = 'ABCDEF';\nfprintf('Grade: %s\\n', g(ceil(m)));", "g = 'ABCDEF'\nprint('Grade:', g[<<4|5>>])"),
    "a winner whom the wording names too": (
        "names = {'Euler', 'Heun'};\nfprintf('Euler or Heun: %s\\n', names{1 + (m > 4)});",
        "names = ['Euler', 'Heun']\nprint('Euler or Heun:', names[int(m > <<4|5>>)])",
    ),
    "the words of the other branch": (
        "if m < 4\n fprintf('rose by %.2f\\n', m);\nelse\n fprintf('fell by %.2f\\n', m);\nend",
        "if m < <<4|5>>:\n    print(f'rose by {m:.2f} USD')\nelse:\n    print(f'fell by {m:.2f} USD')",
    ),
    "a number that is only in an echo of the data": (
        "fprintf('Peak: %.3f\\n', max(x / 3));",
        "print('scaled', x / 3)\nprint('Top', x[<<3|2>>] / 3)",
    ),
    "the input for the code made of it": (
        "s = 'aab';\ncode = sprintf('%da%db', 2, 1);\ndisp(code);",
        "s = 'aab'\ncode = f'{2}a{1}b'\nprint(<<code|s>>)",
    ),
    "a filter that is lost": ("disp(x([1 3]) / 3);", "print(x[<<::2|:>>] / 3)"),
    "a ratio that is never computed": ("a = x(1) / 7;\nfprintf('%.3f\\n', a / m);", "a = x[0] / 7\n<<print(a / m)|>>"),
    "a relation": (
        "ops = {'!=', '=='};\nfprintf('%.3f %s %.3f\\n', m, ops{2}, m);",
        "ops = ['!=', '==']\nprint(m, ops[<<1|0>>], m)",
    ),
    "a matrix read out by rows": (
        "A = reshape(x, 2, 2) / 3;\nfprintf('%.3f ', A);",
        "A = x.reshape(2, 2, order='F') / 3\nprint(*A.ravel(<<'F'|>>))",
    ),
    "a sign that stands apart": ("fprintf('y = x + %.3f\\n', m / 3);", "print(f'y = x <<+|->> {m / 3:.3f}')"),
    "a total that is cut off": (
        "disp(['Total ' num2str(round(m * 12345.1))]);",
        "print('Total', <<round|int>>(m * 12345.1))",
    ),
    "a line too many": ("fprintf('%.2f\\n', x(1:3) / 3);", "for k in range(<<3|4>>):\n    print(f'{x[k] / 3:.2f}')"),
    "a table the other way round": (
        "A = reshape(x, 2, 2) / 3;\nfprintf('%.3f %.3f\\n', A);",
        "A = x.reshape(2, 2, order='F') / 3\nprint(A<<.T|>>)",
    ),
}
FILES = {
    "a row as a column": ("csvwrite('out.csv', x / 4);", "np.savetxt('out.csv', <<[x / 4]|x / 4>>, delimiter=',')"),
    "a variable under another name": (
        "y = x / 3;\nsave('-v7', 'out.mat', 'y');",
        "from scipy.io import savemat\ny = x / 3\nsavemat('out.mat', {'<<y|x>>': y})",
    ),
    "time stamps that lose their digits": (
        WRITE.format("fprintf(f, '%d %.4f\\n', [1700000001:1700000004; x]);"),
        "np.savetxt('out.txt', np.c_[1700000001:1700000005, x], fmt='<<%d|%.5e>> %.4f')",
    ),
    "the sizes in a heading exchanged": (
        WRITE.format("fprintf(f, '# rows %d cols %d\\n', size(x'));\nfprintf(f, '%.4f\\n', x);"),
        "np.savetxt('out.txt', x, header='<<rows 4 cols 1|rows 1 cols 4>>')",
    ),
    "a heading that is one name short": (
        WRITE.format("fprintf(f, 'id,raw,scaled\\n');\nfprintf(f, '%d,%.4f,%.4f\\n', [1:4; x; x / 4]);"),
        "np.savetxt('out.txt', np.c_[1:5, x, x / 4], delimiter=',', header='<<id,|>>raw,scaled')",
    ),
    "an amount in the wrong column": (
        WRITE.format("fprintf(f, '%d,,%.2f\\n', [1:4; x]);"),
        "open('out.txt', 'w').writelines(f'{k + 1},<<,{x[k]}|{x[k]},>>\\n' for k in range(4))",
    ),
    "a map of symbols": (
        WRITE.format("s = '.@';\nfprintf(f, '%s\\n', s(1 + (x > 2)));"),
        "s = '.@'\nopen('out.txt', 'w').write(''.join(s[int(each > <<2|3>>)] for each in x))",
    ),
    "leading zeros": (
        WRITE.format("fprintf(f, '%04d\\n', round(x * 10));"),
        "np.savetxt('out.txt', [15, 23, 48, 85], fmt='%<<04|>>d')",
    ),
    "far fewer digits": (
        WRITE.format("fprintf(f, '%.7f\\n', 50 + x / 7);"),
        "np.savetxt('out.txt', 50 + x / 7, fmt='%.<<7|3>>f')",
    ),
    "letter case": (
        WRITE.format("fprintf(f, '%s\\n', char('ACGT' + 32 * (x > 3)));"),
        "open('out.txt', 'w').write('ACgt'<<|.upper()>>)",
    ),
    "a figure that is saved too soon": (
        "plot(x, x / 3); hold on; plot(x, x / 4);\nsaveas(gcf, 'f.png');",
        "plt.plot(x, x / 3)\nplt.savefig('f.png')\nplt.plot(x, x / 4)\n<<plt.savefig('f.png')|>>",
    ),
    "one figure saved twice": (
        "a = figure; plot(x, x / 3);\nb = figure; plot(x, x / 4);\nsaveas(a, 'a.png');\nsaveas(b, 'b.png');",
        "a = plt.figure()\nplt.plot(x, x / 3)\nplt.figure()\nplt.plot(x, x / 4)\n"
        "<<a|plt>>.savefig('a.png')\nplt.savefig('b.png')",
    ),
}
PLOTS = {
    "a gap that is bridged": (
        "plot(x, [1 NaN 2 3] / 3);",
        "plt.plot(<<x, np.array([1, np.nan, 2, 3])|x[[0, 2, 3]], np.array([1, 2, 3])>> / 3)",
    ),
    "a route that is closed": ("plot(x, cos(x));", "k = [3, 2, 1, 0<<|, 3>>]\nplt.plot(x[k], np.cos(x[k]))"),
    "a band that crosses itself": (
        "fill([x fliplr(x)], [x + 1, fliplr(x - 1)], 'c');",
        "plt.fill(np.r_[x, x<<[::-1]|>>], np.r_[x + 1, (x - 1)<<[::-1]|>>])",
    ),
    "slices in another order": ("pie(x, {'a', 'b', 'c', 'd'});", "plt.pie(x<<|[::-1]>>, labels=list('abcd'))"),
    "colours in other units": ("scatter(x, x / 3, 36, x / 7);", "plt.scatter(x, x / 3, c=x / 7<<| + 273>>)"),
    "a level for a number of levels": ("contour(x' * x, 8);", "plt.contour(np.outer(x, x), levels=<<8|[8]>>)"),
    "a histogram that drops data": ("hist(x, 3);", "plt.hist(x, 3<<|, range=(0, 6)>>)"),
    "bars that float": ("bar(x / 3 + 1);", "plt.bar(range(4), x / 3<< + 1|, bottom=1>>)"),
    "years that are one too early": (
        "bar(x / 3); set(gca, 'XTickLabel', 2020 + (1:4));",
        "plt.bar(range(4), x / 3)\nplt.xticks(range(4), np.arange(4) + <<2021|2020>>)",
    ),
    "each title with the other panel's number": (
        "for k = 1:2\n subplot(1, 2, k); plot(x, x / k); title(sprintf('mean %.2f', m / k));\nend",
        "for k in (1, 2):\n    plt.subplot(1, 2, k)\n    plt.plot(x, x / k)\n"
        "    plt.title(f'mean {m / <<k|(3 - k)>>:.2f}')",
    ),
    "colours as sizes": ("scatter(x, x / 3, 36, x .^ 2);", "plt.scatter(x, x / 3, <<c=|>>x**2)"),
    "an image without its axes": (
        "imagesc([10 40], [100 400], x' * x);",
        "plt.imshow(np.outer(x, x)<<, extent=(5, 45, 450, 50)|>>)",
    ),
    "another range of colours": (
        "imagesc(x' * x); caxis([0 40]);",
        "plt.imshow(np.outer(x, x), vmin=0, vmax=<<40|1>>)",
    ),
    "bars one place to the right": ("bar(1:4, x / 3);", "plt.bar(np.arange(4) + <<1|2>>, x / 3)"),
    "names one bar to the left": (
        "bar(x / 3); set(gca, 'XTickLabel', {'a', 'b', 'c', 'd'});",
        "plt.bar(np.arange(1, 5), x / 3)\nplt.xticks(np.arange(4)<< + 1|>>, list('abcd'))",
    ),
    "another name in a title": (
        "names = {'Oslo', 'Lima'};\nk = 1 + (m > 4);\nplot(x, x / 3); title(['Wettest: ' names{k}]);",
        "names = ['Oslo', 'Lima']\nk = int(m > 4)\nplt.plot(x, x / 3)\nplt.title('Wettest: ' + names[k<<| - 1>>])",
    ),
    "each curve under the other's label": (
        "subplot(2, 1, 1); plot(x, x / 3); ylabel('Height');\nsubplot(2, 1, 2); plot(x, x / 4); ylabel('Speed');",
        "_, ax = plt.subplots(2)\nax[0].plot(x, x / 3)\nax[1].plot(x, x / 4)\n"
        "ax[<<0|1>>].set_ylabel('Height')\nax[<<1|0>>].set_ylabel('Speed')",
    ),
    "another number in a note": (
        "plot(x, x / 3);\ntext(2, 1, num2str(m));",
        "plt.plot(x, x / 3)\nplt.text(2, 1, m<<| / 2>>)",
    ),
    "a note at another point": (
        "plot(x, x / 4);\ntext(x(4), x(4) / 4, 'peak');",
        "plt.plot(x, x / 4)\nplt.text(<<x[3], x[3] / 4|x[3] / 4, x[3]>>, 'peak')",
    ),
}
CASES = VALUES | PRINTS | FILES | PLOTS

OUTPUTS = {
    "every iterate for the last": (
        "function r = model()\nr = 1;\nfor k = 1:4\n r = (r + 7 / r) / 2;\nend",
        "r = [1.0]\n    for k in range(4):\n        r.append((r[-1] + 7 / r[-1]) / 2)\n    return r<<[-1]|>>",
    ),
    "half of a spectrum": (
        "function X = model()\nX = fft([1 4 2 8] / 3);",
        "return np.fft.<<|r>>fft(np.array([1, 4, 2, 8]) / 3)",
    ),
    "a basis that is one short": (
        "function Q = model()\n[Q, ~] = qr([1 2; 0 1; 3 5], 0);",
        "return np.linalg.qr(np.array([[1, 2], [0, 1], [3, 5.0]]))[0]<<|[:, :1]>>",
    ),
    "pieces that are not joined": ("function s = model()\ns = upper('abcd');", "return <<''.join|list>>(['AB', 'CD'])"),
    "a count beside a position": (
        "function r = model()\n[~, r.peak.at] = max([1 5 2]);\nr.peak.width = sum([1 5 2] > 1);",
        "return {'peak': {'at': 1, 'width': <<2|1>>}}",
    ),
    "a level that is also a subscript": (
        "function level = model()\nx = [1.5 3.5 2.5];\nfor k = 1:3\n above(k) = sum(x > k);\n level(x > k) = k;\nend",
        "x, level = np.array([1.5, 3.5, 2.5]), np.zeros(3)\n    for k in range(3):\n"
        "        level[x > k + 1] = k<< + 1|>>\n    return level",
    ),
    "0 for no parent and for the first node": (
        "function parent = model()\nparent = zeros(1, 3);\n"
        "for k = 2:3\n [~, parent(k)] = max([5 1 2] .^ (k - 1));\nend",
        "parent = np.full(3, <<-1|0>>)\n    for k in (1, 2):\n"
        "        parent[k] = np.argmax(np.array([5, 1, 2]) ** k)\n    return parent",
    ),
    "a set for a list": ("function u = model()\nu = fliplr([1 3 7]);", "return <<list|set>>([7, 3, 1])"),
    "one position from 0 and one from 1": (
        "function [r, c] = model()\nA = [1 5 2; 7 3 9.5];\n[~, c] = max(max(A));\n[~, r] = max(A(:, c));",
        "A = np.array([[1, 5, 2], [7, 3, 9.5]])\n    c = A.max(axis=0).argmax()\n"
        "    return A[:, c].argmax()<<| + 1>>, c",
    ),
}


@pytest.mark.parametrize(("matlab", "python"), CASES.values(), ids=CASES)
def test_of_a_script(pair, matlab, python):
    pair(X[0] + matlab + "\n", X[1] + python + "\n").rejects()


@pytest.mark.parametrize(("matlab", "body"), OUTPUTS.values(), ids=OUTPUTS)
def test_of_a_function(pair, matlab, body):
    pair(matlab + "\n", f"def model():\n    {body}\n").rejects()


def test_a_last_point_that_is_not_drawn_is_a_mistake_even_among_points_that_are_only_noise(pair):
    both = pair(
        "for n = 4:4:48\n  gap = abs(mean(1 ./ (3 + cos(2 * pi * (1:n) / n))) - 1 / sqrt(8));\n"
        "  semilogy(n, gap, 'o'); hold on\nend\n",
        "import matplotlib.pyplot as plt\nfor n in range(4, 48, 4):\n"
        "    gap = abs(np.mean(1 / (3 + np.cos(2 * np.pi * np.arange(1, n + 1) / n))) - 1 / np.sqrt(8))\n"
        "    plt.semilogy(n, gap, 'o')\n",
    )
    assert both.check().parts["plots"] == "diverged"
