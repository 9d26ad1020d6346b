from dataclasses import replace

import numpy as np

from parity_tests.report.examples import AWKWARD, awkward, diverging, failing, matching
from pyport.report.terminal import as_text, print_result, print_tally


def words(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_a_match_gives_the_verdict_then_the_stages():
    assert words(as_text(matching())) == [
        "MATCH All 5 steps agree.",
        "",
        "Stage Steps Worst error",
        "Spread 2 2.0e-16 match",
        "Totals 3 0 match",
    ]


def test_a_divergence_gives_both_lines_and_what_to_look_at():
    lines = words(as_text(diverging()))
    assert lines[0] == "DIVERGED s is the first value to differ."
    assert lines[6:15] == [
        "Divergence 1 of 1: s, in pass 4 of the k loop",
        "spread.m:3 s = std(x);",
        "spread.py:4 s = np.std(x)",
        "The values differ.",
        "error 1.8e-01, tolerance 5.0e-14",
        "worst s(1,1): reference 1.52753, port 1.24722",
        "reference 1.52753",
        "port 1.24722",
        "hint Off by sqrt(n/(n-1)).",
    ]
    for remark in (
        "x (spread.m:2): a row for a 1-D vector",
        "scratch: the port has no such variable",
        "Octave is not MATLAB here.",
        "rtol = 1e-06",
    ):
        assert remark in lines


def test_a_failure_names_its_line():
    assert words(as_text(failing())) == [
        "ERROR The port stopped.",
        "NameError: name 'np' is not defined",
        "spread.py:3 x = np.array([1, 2, 4])",
    ]


def test_close_values_get_the_digits_that_tell_them_apart():
    result = diverging(np.array(1.0), np.array(1 + 3e-12))
    result.divergences[0] = replace(result.divergences[0], error=3e-12)
    assert "port 1.000000000003" in words(as_text(result))


def test_large_values_and_many_divergences_are_cut_short():
    result = diverging(np.ones((2000, 300)), np.zeros((2000, 300)))
    result.divergences *= 500
    text = as_text(result)
    assert "(2000 x 300)" in text
    assert "480 more" in text
    assert len(text) < 20_000


def test_users_text_is_neither_markup_nor_a_terminal_command(capsys):
    print_result(awkward())
    printed = capsys.readouterr().out
    assert printed == as_text(awkward()) + "\n"
    assert f"label = '{AWKWARD}';" in printed
    assert "\x1b" not in printed


def test_compact_shortens_only_a_match(capsys):
    results = {"good": matching(), "bad": diverging()}
    for name, result in results.items():
        print_result(result, name=name, compact=True)
    print_tally(results)
    lines = words(capsys.readouterr().out)
    assert lines[0] == "MATCH good 5 steps worst error 2.0e-16"
    assert "spread.py:4 s = np.std(x)" in lines
    assert lines[-1] == "DIVERGED 2 pairs: 1 diverged, 1 matched; 10 steps compared."
