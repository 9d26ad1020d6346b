"""A loop that prints or draws in every pass takes short ways, and each gives what the long way would."""

import pytest

from pyport.parity.compare.long_prints import lines_to_read
from pyport.parity.octave.job import Setting
from pyport.parity.reference import LiveReference
from pyport.parity.source.matlab.program import load_program
from pyport.parity.sources import Sources

pytestmark = pytest.mark.octave

CALLS = [
    r"'%d %.6f\n', k, k / 7",
    r"'%5d|%-5d|%+05d|% d\t100%%\n', k, -k, k, k",
    r"'%g %e %10.3e %.10g %8.2f\n', k / 3e7, k * 1e100, -k / 7, k / 3, 0.125 * k",
    r"'%d and %d\n', k / 2, k * 1e10",
    r"'%f %6.2f %d\n', k / 0, 0 / 0, -k / 0",
    r"'%d, %f\n', [k, 2], 3, 4",
    r"'%d %.2f\n', k > 1, int8(k)",
    r"'%d %d\n', both{:}",
    r"'it''s %.1f\n', k / 4",
]


@pytest.mark.parametrize("call", CALLS)
def test_a_print_in_a_loop_shows_what_it_would_outside_one(call, tmp_path):
    line = f"fprintf({call});"
    script = tmp_path / "model.m"
    script.write_text(f"both = {{4, 5}};\nk = 3; {line}\nfor k = 3:3, {line} end\n")
    alone, in_a_loop = LiveReference(load_program(script, Sources(), ()), Setting()).trace.printed
    assert in_a_loop.text == alone.text != ""


@pytest.mark.parametrize("slip", ["(k == 1700)", "(k == 3000)", "(k > 2)"])
def test_one_wrong_line_among_thousands_is_found(pair, slip):
    both = pair(
        "for k = 1:3000\n fprintf('pass %d: %.4f\\n', k, sqrt(k));\nend\ns = sqrt(2);",
        f"for k in range(1, 3001):\n    print(f'pass {{k}}: {{np.sqrt(k)<<| + {slip}>>:.4f}}')\ns = np.sqrt(2)",
    )
    right, _ = both.proves()
    assert [row.steps for row in right.rows if row.variable == "fprintf"] == [3000]


@pytest.mark.parametrize("passes", ["range(1, 3000)", "range(1, 3002)", "[*range(1, 1500), *range(1501, 3001), 1500]"])
def test_a_line_too_few_or_too_many_or_out_of_turn_is_no_match(pair, passes):
    pair(
        "for k = 1:3000\n fprintf('%.4f\\n', sqrt(k));\nend\ns = sqrt(2);",
        f"for k in <<range(1, 3001)|{passes}>>:\n    print(f'{{np.sqrt(k):.4f}}')\ns = np.sqrt(2)",
    ).rejects()


def test_two_lines_that_change_places_in_a_long_loop_stay_to_be_read():
    theirs = [("even", "heads"), ("odd", "tails")] * 2000
    ours = [("title", "Throws"), *theirs[:3000], theirs[3001], theirs[3000], *theirs[3002:]]
    their_places, our_places = lines_to_read(theirs, ours)
    assert their_places == [*range(200), 3000, 3001, 3998, 3999]
    assert our_places == [0, *(at + 1 for at in their_places)]


WALK = "s = 0;\nfor k = 1:3000\n u = rand;\n s = s + u * randn() + sum(rand(1, 2 * (k == 2000))) / (1 + rand);\nend"


@pytest.mark.parametrize(
    ("uniform", "normal"),
    [
        ("np.random.rand()", "np.random.randn()"),
        ("rng.uniform()", "rng.normal(0, 1)"),
        ("random.random()", "rng.normal()"),
    ],
)
def test_single_draws_keep_their_order_among_others(pair, uniform, normal):
    python = f"""
        import random
        rng, s = np.random.default_rng(), 0
        for k in range(1, 3001):
            u = {uniform}
            s = s + u * {normal} + rng.random(2 * (k == 2000)).sum() / (1 + {uniform})<<| + (k == 2500) / 9>>
    """
    pair(WALK, python).rejects()


def test_the_port_may_draw_at_once_what_a_long_loop_draws_singly(pair):
    pair(
        "s = 0;\nfor k = 1:3000\n s = s + rand - rand / k;\nend",
        "u = np.random.rand(3000, 2)\ns = np.sum(u[:, 0] - u[:, 1] / np.arange(<<1, 3001|2, 3002>>))",
    ).rejects()


def test_a_draw_in_an_anonymous_function_in_a_loop(pair):
    pair(
        "s = 0;\nfor k = 1:3\n f = @(x) x * rand;\n s = s + f(k) - [rand rand] * [1; 2];\nend",
        "s, rand = 0, np.random.rand\nfor k in range(1, 4):\n    s = s + k * rand() - rand() - <<2|3>> * rand()",
    ).rejects()


def test_a_late_wrong_line_is_found_where_every_line_is_worded_otherwise(pair):
    pair(
        "for k = 1:3000\n fprintf('pass %d: %.4f\\n', k, sqrt(k));\nend\ns = sqrt(2);",
        "for k in range(1, 3001):\n    print('pass', k, np.sqrt(k)<<| + (k == 2500)>>)\ns = np.sqrt(2)",
    ).proves()


def test_a_number_in_the_words_of_the_other_branch(pair):
    pair(
        "s = 0;\nfor k = 1:900\n s = s + sin(k);\n"
        " if mod(k, 700) < 350, fprintf('%d low\\n', k); else fprintf('%d high\\n', k); end\nend",
        "s = 0\nfor k in range(1, 901):\n    s = s + np.sin(k)\n"
        "    if k % 700 < <<350|351>>:\n        print(k, 'low')\n    else:\n        print(k, 'high')",
    ).rejects()


def test_a_message_in_another_pass(pair):
    pair(
        "s = 0;\nfor k = 1:6\n s = s + 1 / k;\n fprintf('sum %.5f\\n', s);\n if k == 3, disp('halfway'); end\nend",
        "s = 0\nfor k in range(1, 7):\n    s = s + 1 / k\n    print(f'sum {s:.5f}')\n"
        "    if k == <<3|5>>:\n        print('halfway')",
    ).rejects()


def test_a_nested_function_and_the_one_around_it_may_both_loop_and_print(pair):
    pair(
        "r = outer(3);\nfunction r = outer(n)\nr = 0;\nfor k = 1:n\n fprintf('pass %d\\n', k);\n bump(k);\nend\n"
        " function bump(m)\n  for j = 1:m\n   r = r + j / 3;\n   fprintf('now %.4f\\n', r);\n  end\n end\nend",
        "def outer(n):\n    r = 0\n    for k in range(1, n + 1):\n        print('pass', k)\n"
        "        for j in range(1, k + 1):\n            r = r + j / <<3|4>>\n            print(f'now {r:.4f}')\n"
        "    return r\nr = outer(3)",
    ).rejects()
