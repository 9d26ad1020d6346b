"""The right numbers under another's label, or the right label on other numbers. Each right port matches."""

import pytest

from parity_tests.verdicts.test_blind_results import WRITE, X
from pyport.parity.compare.labels import points_to_another

TWO_PANELS = "subplot(2, 1, 1); plot(x, x / 3); title({});\nsubplot(2, 1, 2); plot(x, x / 7); title({});"
TITLED = (
    "for k, title in enumerate({}):\n    plt.subplot(2, 1, k + 1)\n    plt.plot(x, x / (3, 7)[k])\n    plt.title(title)"
)

CASES = {
    "headings": (
        "disp('Thirds:');\ndisp(x / 3);\ndisp('Roots:');\ndisp(sqrt(x));",
        "both = [x / 3, np.sqrt(x)]<<|[::-1]>>\nprint('Thirds:')\nprint(both[0])\nprint('Roots:')\nprint(both[1])",
    ),
    "words after their numbers": (
        "fprintf('%d kept\\n', sum(x > 2));\nfprintf('%d lost\\n', sum(x <= 2));",
        "<<lost, kept|kept, lost>> = np.bincount(x > 2)\nprint(kept, 'kept')\nprint(lost, 'lost')",
    ),
    "a count beside an equal threshold": (
        "fprintf('High: %d\\n', sum(x > 3));",
        "limit = 2\nprint(<<'High:', np.sum(x > 3)|np.sum(x > limit), 'exceed', limit>>)",
    ),
    "a table that holds the answer too": (
        "fprintf('Largest: %.3f\\n', max(x / 3));",
        "print(*(x / 3), sep='\\n')\nprint(f'The largest is {x[<<-1|0>>] / 3:.3f}')",
    ),
    "the other branch, reworded": (
        "if m > 4\n fprintf('over by %.2f\\n', m - 4);\nelse\n fprintf('under by %.2f\\n', 4 - m);\nend",
        "print(f'{m - 4:.2f}', '<<over|too low>>')",
    ),
    "a warning from a conditional expression": (
        "if m > 5, disp('Too heavy'); end",
        "<<|print('ALARM' if m > 4 else '')>>",
    ),
    "more entries in a list of numbers": (
        "for k = 1:4\n if x(k) > 4, fprintf('Refuse %d\\n', k); end\nend",
        "print('Refused:', *(np.flatnonzero(x > <<4|2>>) + 1))",
    ),
    "more entries in a list of names": (
        "names = {'oak', 'elm', 'ash', 'fir'};\nfor k = 1:4\n if x(k) < 2, disp(names{k}); end\nend",
        "names = ['oak', 'elm', 'ash', 'fir']\nfor k in range(4):\n    if x[k] < <<2|m>>:\n        print(names[k])",
    ),
    "a number after an underscore": ("fprintf('probe_%d\\n', sum(x > 2));", "print(f'probe_{np.sum(x > <<2|3>>)}')"),
    "a number after an E": ("fprintf('well E%d\\n', sum(x > 2));", "print(f'well E{np.sum(x > <<2|3>>)}')"),
    "a template that is not filled": ("fprintf('m = %.2f\\n', m);", "print(<<f|>>'Average {m}')"),
    "reworded titles": (
        TWO_PANELS.format("'Speed'", "'Height'"),
        TITLED.format("['Speed (m/s)', 'Height (m)']<<|[::-1]>>"),
    ),
    "the numbers of reworded titles": (
        TWO_PANELS.format("sprintf('a = %.2f', x(1))", "sprintf('a = %.2f', x(2))"),
        TITLED.format("[f'rate {value:.2f}' for value in x[:2]]<<|[::-1]>>"),
    ),
    "a title that rounds to nothing": (
        "plot(x, x / 3);\ntitle(sprintf('error %.2f', m / 10));",
        "plt.plot(x, x / 3)\nplt.title('error <<%.2f|%d>>' % (m / 10))",
    ),
    "a reworded legend": (
        "plot(x, x / 3, x, x / 7);\nlegend('young', 'old');",
        "plt.plot(x, x / 3, x, x / 7)\nplt.legend(['young trees', 'old trees']<<|[::-1]>>)",
    ),
    "an entry that was formatted earlier": (
        "entry = sprintf('mean %.2f', m);\nplot(x, x / 3);\nlegend(entry);",
        "entry = f'mean {<<m|x[0]>>:.2f}'\nplt.plot(x, x / 3)\nplt.legend([entry])",
    ),
    "a title that was picked earlier": (
        "names = {'oak', 'elm'};\nbest = names{1 + (m > 4)};\nplot(x, x / 3);\ntitle(best);",
        "names = ['oak', 'elm']\nbest = names[int(m > <<4|5>>)]\nplt.plot(x, x / 3)\nplt.title(best)",
    ),
    "names of bars that were picked earlier": (
        "names = {'oak', 'elm', 'ash', 'fir'};\nlast = names(3:4);\nbar(x(3:4) / 3);\nset(gca, 'XTickLabel', last);",
        "names = ['oak', 'elm', 'ash', 'fir']\nplt.bar(names[<<2:|:2>>], x[2:] / 3)",
    ),
    "names on the other axis": (
        "imagesc(reshape(x, 2, 2) / 3);\nset(gca, 'XTickLabel', {'wet', 'dry'}, 'YTickLabel', {'hot', 'cold'});",
        "plt.imshow(x.reshape(2, 2).T / 3)\nacross, down = [['wet', 'dry'], ['hot', 'cold']]<<|[::-1]>>\n"
        "plt.xticks([0, 1], across)\nplt.yticks([0, 1], down)",
    ),
    "notes in other cells": (
        "A = reshape(x, 2, 2) / 5;\nimagesc(A);\nfor r = 1:2\n for c = 1:2\n  text(c, r, num2str(A(r, c)));\n end\nend",
        "A = x.reshape(2, 2).T / 5\nplt.imshow(A)\nfor r, c in np.ndindex(2, 2):\n"
        "    plt.text(<<c, r|r, c>>, f'{A[r, c]:g}')",
    ),
    "saved figures": (
        "figure(1); plot(x, x / 3); saveas(gcf, 'up.png');\nfigure(2); plot(x, 3 ./ x); saveas(gcf, 'down.png');",
        "for y, name in zip([x / 3, 3 / x], ['up.png', 'down.png']<<|[::-1]>>):\n"
        "    plt.figure()\n    plt.plot(x, y)\n    plt.savefig(name)",
    ),
    "renamed files": (
        "csvwrite('low.csv', x(1:2) / 4);\ncsvwrite('high.csv', x(3:4) / 4);",
        "for half, name in zip([x[:2], x[2:]], ['low_half.csv', 'high_half.csv']<<|[::-1]>>):\n"
        "    np.savetxt(name, [half / 4], delimiter=',')",
    ),
    "words that a file's last line states too": (
        "words = {'bad', 'good'};\n"
        + WRITE.format(
            "for k = 1:4\n fprintf(f, '%.2f %s\\n', x(k), words{1 + (x(k) > 2)});\nend\nfprintf(f, 'good or bad\\n');"
        ),
        "words = ['bad', 'good']\nrows = [f'{value:.2f} {words[int(value <<>|<>> 2)]}\\n' for value in x]\n"
        "open('out.txt', 'w').write(''.join(rows) + 'good or bad\\n')",
    ),
}


@pytest.mark.octave
@pytest.mark.parametrize(("matlab", "python"), CASES.values(), ids=CASES)
def test_a_wrong_label_is_no_match(pair, matlab, python):
    pair(X[0] + matlab + "\n", X[1] + python + "\n").rejects()


@pytest.mark.parametrize(
    ("ours", "expected"),
    [("test error (%)", True), ("training error", False), ("error", False), ("train and test error", False)],
)
def test_a_label_points_to_another_only_by_the_words_that_tell_them_apart(ours, expected):
    assert points_to_another("train error", ours, ["train error", "test error"]) is expected
