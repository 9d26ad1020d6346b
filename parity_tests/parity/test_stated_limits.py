"""What a check does not compare is listed in its result."""

import pytest

pytestmark = pytest.mark.octave

DATA = "x = [1.5 2.25 4.75 8.5];\nm = mean(x);\n", "x = np.array([1.5, 2.25, 4.75, 8.5])\nm = x.mean()\n"
LEFT_OUT = {
    "a number computed only to be printed": ("fprintf('%.4f\\n', std(x) / m);", "", 3),
    "a written table": ("csvwrite('a.csv', x / m);", "np.savetxt('b.csv', x * m)", 3),
    "a written text file": (
        "f = fopen('a.txt', 'w');\nfprintf(f, '%.3f', m / 3);\nfclose(f);",
        "with open('b.txt', 'w') as f:\n    f.write('%.3f' % (m / 4))",
        3,
    ),
    "a line that only the reference prints": (
        "for i = 1:4\n fprintf('v %.3f\\n', x(i) / 3);\nend",
        "for i in range(3):\n    print(f'v {x[i] / 3:.3f}')",
        4,
    ),
}


@pytest.mark.parametrize("name", LEFT_OUT)
def test_output_that_was_not_compared_is_listed(pair, name):
    matlab, python, line = LEFT_OUT[name]
    result = pair(DATA[0] + matlab, DATA[1] + python).matches()
    assert line in [each.location.line for each in result.uncompared]


def test_a_name_may_become_a_loop_counter_once_its_last_value_has_agreed(pair):
    pair(
        DATA[0] + "k = sum(x);\ns = 0;\nfor i = 1:3\n s = s + i;\nend",
        DATA[1] + "k = x.<<sum|max>>()\ns = 0\nfor k in range(1, 4):\n    s = s + k",
    ).rejects()
