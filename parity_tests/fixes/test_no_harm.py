"""A fix takes nothing away, says only what is so, and is in the patch only if the whole port then matches."""

import numpy as np
import pytest

from pyport.parity import check
from pyport.parity.verdict.judge import Judge
from pyport.report.json_report import as_json
from pyport.report.outputs import about_patch, write_patch
from pyport.report.patch import fixes_of

pytestmark = pytest.mark.octave

X = "x = [2.5 0.5 4.25 3.1];\n", "x = np.array([2.5, 0.5, 4.25, 3.1])\n"


def edits_tried(result):
    assert result.verdict == "diverged"
    return [each.split("`")[1] for each in result.explanation if each.startswith("Tried `") and "score" not in each]


def test_a_formula_is_not_replaced_by_the_constant_of_a_branch_that_the_port_lacks(pair):
    matlab = "function u = model(v)\nu = v / 3;\nif abs(u) < 1e-3\n  u = 0;\nend\nend"
    result = pair(matlab, "def model(v):\n    u = v / 3\n    return u").check(1e-4)
    assert not {"u = 0", "return 0"} & set(edits_tried(result))
    assert [each.fix for each in result.divergences] == [None]


def test_a_parameter_keeps_its_use(pair):
    matlab = "function y = model(x, gain)\ny = sum(x);\nif gain ~= 0\n  y = y * gain;\nend\nend"
    result = pair(matlab, "def model(x, gain):\n    return x.sum() * gain").check(np.array([0.4, 1.3]), 0)
    assert all("gain" in each for each in edits_tried(result))
    assert [each.fix for each in result.divergences] == [None]


TWO_WAYS = "kind = 1;\nif kind == 1\n  y = 0.3 * x;\nelse\n  y = 0.3 * x .^ 0.75;\nend"


def test_a_wrong_condition_gets_the_blame_and_the_edit_and_not_the_branch_that_it_chose(pair):
    python = "kind = 1\nif kind == 0:\n    y = x * 0.3\nelse:\n    y = 0.3 * x**0.75"
    result = pair(X[0] + TWO_WAYS, X[1] + python).check()
    assert [each.python.line for each in result.divergences] == [4]
    assert [fix.after for fix in fixes_of([result])] == ["if kind == 1:"]


@pytest.mark.parametrize(
    ("matlab", "python"),
    [
        (TWO_WAYS, "kind = 1\ny = 0.3 * x**0.75"),
        (TWO_WAYS, "kind = 1\nif kind > 5:\n    x = -x\ny = 0.3 * x**0.75"),
        ("y = 2 * x;\nif x(1) > 0\n  y = -2 * x;\nend", "y = 2 * x"),
    ],
    ids=["no condition", "another condition", "a value that a branch overwrites"],
)
def test_a_port_that_lacks_a_branch_keeps_the_one_that_it_has(pair, matlab, python):
    result = pair(X[0] + matlab, X[1] + python).check()
    assert (result.verdict, [each.fix for each in result.divergences]) == ("diverged", [None])


def test_a_slip_within_the_right_branch_is_mended(pair):
    python = "kind = 1\nif kind == 1:\n    y = 0.03 * x\nelse:\n    y = 0.3 * x**0.75"
    assert [fix.after for fix in fixes_of([pair(X[0] + TWO_WAYS, X[1] + python).check()])] == ["    y = 0.3 * x"]


def test_a_table_is_not_replaced_by_one_of_its_columns(pair):
    matlab = "function invoice = model(x)\ngross = x * 1.2;\ninvoice = gross;\nend"
    python = """
        import pandas as pd
        def model(x):
            gross = x * 1.2
            invoice = pd.DataFrame({"net": x, "gross": gross})
            return invoice
    """
    result = pair(matlab, python).check(np.array([2.5, 0.5, 4.25]))
    assert (result.verdict, [each.fix for each in result.divergences]) == ("diverged", [None])


def test_a_borrowed_edit_quotes_the_matlab_that_it_follows(pair):
    [fix] = fixes_of([pair(X[0] + "y = 0.5 * cos(x);", X[1] + "y = 0.5 * np.sin(x)").check()])
    assert fix.reason == "The edit follows model.m:2: `y = 0.5 * cos(x)`."


def test_a_trap_is_mended_though_no_other_inputs_can_be_made(pair):
    matlab = "s = fileread('values.txt');\ny = std(str2num(s));"
    python = "s = open('values.txt').read()\ny = np.std([float(each) for each in s.split()])"
    [fix] = fixes_of([pair(matlab, python, files={"values.txt": "2.5 0.5 4.25"}).check()])
    assert fix.after.endswith(", ddof=1)")
    assert fix.outcome == "every result then agrees on these inputs; no others could be made"


def test_one_fix_of_two_mistakes_is_shown_but_makes_no_patch(pair, tmp_path):
    result = pair(X[0] + "s = std(x);\ny = erf(x) + gamma(x);", X[1] + "s = x.std()\ny = x").check()
    fix = result.divergences[0].fix
    assert (fix.after, fix.is_in_patch, result.divergences[1].fix) == ("s = x.std(ddof=1)", False, None)
    assert fix.outcome.startswith("this statement then agrees, but not yet the whole port")
    assert '"in_patch": false' in as_json(result)
    assert write_patch(result, tmp_path / "fix.diff") is None
    assert not (tmp_path / "fix.diff").exists()
    assert about_patch(result, tmp_path / "fix.diff").startswith("The whole port does not match with these edits alone")


def test_two_fixes_that_together_match_are_both_in_the_patch(pair):
    result = pair(X[0] + "s = std(x);\ny = cos(x);", X[1] + "s = x.std()\ny = np.sin(x)").check()
    assert [fix.after for fix in fixes_of([result])] == ["s = x.std(ddof=1)", "y = np.cos(x)"]


def test_the_patched_port_is_checked_on_each_seed_that_had_matched(pair, monkeypatch):
    model = pair("r = rand;\ny = r / 3;\nif r < 0.6\n  y = cos(r);\nend", "")
    port = "import numpy as np\nr = np.random.rand()\ny = r / 3\nif r < 0.6:\n    y = np.sin(r)\n"
    first = next(
        k for k in range(9) if check(model.ref, model.port, edits={model.port: port}, seed=k).verdict == "match"
    )
    decided, decide = [], Judge.judge_edit

    def watched(judge, reference, edited):
        decided.append((reference.setting.seed, "np.cos" in edited.program.main.text))
        return decide(judge, reference, edited)

    monkeypatch.setattr(Judge, "judge_edit", watched)
    assert fixes_of([model.check(edits={model.port: port}, seed=first, seeds=20)])
    assert (first, True) in decided


@pytest.mark.parametrize(
    ("matlab", "python", "kept", "fixes"),
    [
        ("y = 2 * x + 1;\ny(y > 100) = 100;", "np.minimum(2 * x, 100)", "100", ["y = np.minimum(2 * x + 1, 100)"]),
        ("x = abs(x);\ny = sqrt(x) + x / 2;", "np.sqrt(np.abs(x) + np.abs(x)) / 2", "abs", []),
    ],
    ids=["a limit", "an absolute value"],
)
def test_a_statement_that_stands_for_two_keeps_the_one_that_does_nothing_here(pair, matlab, python, kept, fixes):
    ported = pair(f"function y = model(x)\n{matlab}\nend", f"def model(x):\n    y = {python}\n    return y")
    result = ported.check(np.array([1.5, 2.25, 7.1]))
    assert {kept in each for each in edits_tried(result)} == {True}
    assert [fix.after.strip() for fix in fixes_of([result])] == fixes


SQUARE = np.array([[1.5, 2, 3], [4, 5.5, 6], [7, 8, 9.25]])


@pytest.mark.parametrize(
    ("matlab", "python", "fix"),
    [
        ("y = sum(A, 1) / m;", "y = A.sum(axis=0) / (w - 1)", "y = A.sum(axis=0) / (h)"),
        (
            "y = 0;\nfor j = 1:n\n y = y + A(1, j) * j;\nend",
            "y = 0\n    for j in range(h - 1):\n        y = y + A[0, j] * (j + 1)",
            "for j in range(w):",
        ),
    ],
    ids=["a divisor", "a loop's bound"],
)
def test_a_square_matrix_does_not_decide_between_its_two_sizes(pair, matlab, python, fix):
    ported = pair(
        f"function [y, count] = model(A)\n[m, n] = size(A);\ncount = m * n;\n{matlab}\nend",
        f"def model(A):\n    h, w = A.shape\n    count = h * w\n    {python}\n    return y, count",
    )
    assert [each.after.strip() for each in fixes_of([ported.check(SQUARE)])] == [fix]


def test_no_fix_chooses_between_values_that_no_inputs_part(pair):
    result = pair(
        X[0] + "o.dt = 0.1;\no.tol = 0.1;\ny = f(x, o);\n"
        "function y = f(x, o)\ny = x + o.dt * x .^ 2;\ny(y < o.tol) = 0;\nend",
        X[1] + "def f(x, step, least):\n    y = x + x**2\n    y[y < least] = 0\n    return y\n"
        "o = {'dt': 0.1, 'tol': 0.1}\ny = f(x, o['dt'], o['tol'])",
    ).check()
    assert any("least" in each for each in edits_tried(result))
    assert not any("least" in fix.after for fix in fixes_of([result]))


def test_a_fix_still_leaves_out_the_gaps_that_the_reference_does(pair):
    result = pair(X[0] + "x = x(~isnan(x));\nm = sqrt(mean(x .^ 2));", X[1] + "m = np.nanmean(np.sqrt(x**2))").check()
    assert "m = np.nanmean(np.sqrt(np.mean(x**2)))" in edits_tried(result)
    assert not any("np.mean" in fix.after for fix in fixes_of([result]))
