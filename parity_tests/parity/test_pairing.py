"""Which step of the port answers which step of the reference."""

import pytest

from parity_tests.parity.pairs import left_out, places

pytestmark = pytest.mark.octave

X = "x = [1.5 2.25 4.75 8.5];\n", "x = np.array([1.5, 2.25, 4.75, 8.5])\n"


def test_calls_are_matched_on_their_arguments(pair):
    pair(
        X[0] + "a = f(x);\nb = f(x + 1);\nfunction r = f(v)\nr = sum(v .^ 2);\nend",
        "def f(v):\n    r = sum(v**<<2|3>>)\n    return r\n" + X[1] + "b = f(x + 1)\na = f(x)",
    ).proves()


def test_a_wrong_argument_is_blamed_at_the_call(pair):
    pair(
        X[0] + "a = f(x + 1);\nfunction r = f(v)\nr = sum(v .^ 2);\nend",
        "def f(v):\n    r = sum(v**2)\n    return r\n" + X[1] + "a = f(x <<+|->> 1)",
    ).proves()


def test_steps_are_paired_by_loop_iteration(pair):
    _, wrong = pair(
        X[0] + "for i = 1:3\n for j = 1:4\n  t = i * x(j);\n end\nend",
        X[1] + "for i in range(3):\n    for j in range(4):\n        t = (i + 1) * x[j]<<| * ((i, j) != (1, 2))>>",
    ).proves(strict=True)
    assert wrong.iteration == (("i", 2), ("j", 3))


@pytest.mark.parametrize(("start", "a", "b"), [("{}", "s['a']", "s['b']"), ("types.SimpleNamespace()", "s.a", "s.b")])
def test_steps_are_paired_by_field(pair, start, a, b):
    python = f"import types\ns = {start}\n{b} = x.<<max|min>>()\n{a} = x.sum()"
    _, wrong = pair(X[0] + "s.a = sum(x);\ns.b = max(x);", X[1] + python).proves()
    assert (wrong.variable, wrong.path) == ("s", "s.b")


def test_a_vectorised_value_is_compared_with_the_stacked_iterations(pair):
    matlab = X[0] + "for i = 1:4\n t = x(i)^2;\n y(i) = t + 1;\nend"
    _, wrong = pair(matlab, X[1] + "t = x**<<2|3>>\ny = t + 1").proves()
    assert wrong.variable == "t"


def test_a_loop_answers_a_vectorised_reference(pair):
    pair(X[0] + "y = x .^ 2;", X[1] + "y = np.zeros(4)\nfor i in range(4):\n    y[i] = x[i] ** <<2|3>>").proves()


@pytest.mark.parametrize("growing", ["h = [h, x(i) / 3];", "h(end+1) = x(i) / 3;"])
def test_a_strict_check_pairs_what_one_side_adds_with_all_that_the_other_holds(pair, growing):
    pair(
        X[0] + f"h = [];\nfor i = 1:4\n {growing}\nend",
        X[1] + "h = np.zeros(0)\nfor v in x:\n    h = np.append(h, v / <<3|4>>)",
    ).proves(strict=True)


def test_a_value_overwritten_before_use_is_forgiven(pair):
    pair(
        X[0] + "best = 0;\nbest = max(x);\ny = x / best;", X[1] + "best = -1\nbest = x.max()\ny = x <</|*>> best"
    ).proves()


def test_a_value_that_is_used_before_it_is_overwritten_is_not(pair):
    pair(X[0] + "k = 2;\ny = x * k;\nk = 5;", X[1] + "k = <<2|3>>\ny = x * k\nk = 5").proves()


@pytest.mark.parametrize("passes", [3, 5])
def test_the_check_stops_at_a_step_that_only_one_side_runs(pair, passes):
    result = pair(
        "s = 1.5;\nfor i = 1:4\n s = s * 1.1;\nend\ny = s * 2;",
        f"s = 1.5\nfor i in range(<<4|{passes}>>):\n    s = s * 1.1\ny = s * 2",
    ).rejects()
    assert places(result) in ([("s", 3, 4)], [("s", 2, 3)])


def test_names_that_differ_in_case_or_underscores_pair_by_themselves(pair):
    _, wrong = pair(
        X[0] + "meanValue = mean(x);\nN = numel(x);\nlambda = meanValue / N;",
        X[1] + "mean_value = x.<<mean|max>>()\nn = len(x)\nlambda_ = mean_value / n",
    ).proves()
    assert wrong.variable == "meanValue"


def test_two_names_that_differ_only_in_case_stay_apart(pair):
    result = pair(X[0] + "s = sum(x);\nS = max(x);", X[1] + "<<s, S|S, s>> = x.sum(), x.max()").rejects()
    assert result.verdict == "diverged"


def test_a_renamed_variable_is_mapped(pair):
    result, wrong = pair(X[0] + "A = x * 2;\ny = A + 1;", X[1] + "gain = x * <<2|3>>\ny = gain + 1").proves(
        rename={"A": "gain"}
    )
    assert (wrong.variable, result.options["map"]) == ("A", {"A": "gain"})


def test_a_renamed_function_is_mapped(pair):
    pair(
        X[0] + "a = f(x);\nfunction r = f(v)\nr = sum(v);\nend",
        "def total(v):\n    r = v.<<sum|max>>()\n    return r\n" + X[1] + "a = total(x)",
    ).proves(rename={"f": "total"})


def test_an_ignored_variable_shows_in_the_result(pair):
    result, _ = pair(X[0] + "note = sum(x);\ny = x * 2;", X[1] + "note = 0\ny = x * <<2|3>>").proves(ignore=["note"])
    assert result.options["ignore"] == ["note"]
    assert "ignored" in left_out(result)["note"]


@pytest.mark.parametrize("options", [{"ignore": ["typo"]}, {"rename": {"typo": "y"}}, {"rename": {"y": "typo"}}])
def test_a_misspelt_name_in_an_option_is_an_error(pair, options):
    result = pair(X[0] + "y = x * 2;", X[1] + "y = x * 2").check(**options)
    assert (result.verdict, "`typo`" in result.summary) == ("error", True)


RECORDS = """
    x = [1.5 2.25 4.75 8.5];
    for s = 1:2
        res(s).top = max(x) * s;
        res(s).mid = median(x) * s;
        res(s).low = min(x) * s;
    end
    total = sum([res.top]);
"""


def test_each_field_of_a_struct_array_is_compared_though_only_one_is_read(pair):
    port = """
        x = np.array([1.5, 2.25, 4.75, 8.5])
        res = []
        for s in (1, 2):
            res.append({"top": x.max() * s, "mid": np.<<median|mean>>(x) * s, "low": x.min() * s})
        total = sum(each["top"] for each in res)
    """
    _, mistake = pair(RECORDS, port).proves()
    assert (mistake.matlab.line, mistake.message, mistake.element_values) == (4, "`res(1).mid` differs.", (3.5, 4.25))


def test_a_statement_left_out_is_doubted_though_what_is_read_of_its_variable_agrees(pair):
    reference = "x = [1.5 2.25];\ny = x * 2;\ny = y + [0 1];\nfirst = y(1);\n"
    port = "x = np.array([1.5, 2.25])\ny = x * 2<< + [0, 1]|>>\nfirst = y[0]\n"
    both = pair(reference, port)
    assert both.doubts() == [("intermediate-differs", "y")]
    assert both.proves(rename={"y": "y"})[1].matlab.line == 3


def test_cells_filled_in_other_places_are_doubted_and_strictly_found_though_their_sum_agrees(pair):
    reference = "x = [1.5 2.25];\nc = cell(1, 2);\nfor k = 1:2\n c{k} = x(1:k);\nend\nt = sum([c{:}]);\n"
    port = """
        x = np.array([1.5, 2.25])
        c = [None] * 2
        for k in range(2):
            c[k<<| - 1>>] = x[: k + 1]
        t = sum(map(np.sum, c))
    """
    both = pair(reference, port)
    both.proves(strict=True)
    assert both.doubts() == [("intermediate-differs", "c")]


def test_an_unrelated_temporary_is_not_blamed_for_a_wrong_mask(pair):
    reference = "x = [1.5 2.25 4.75 8.5];\nq = median(x);\nkeep = x < 2 * q;\ny = x(keep);\n"
    port = "x = np.array([1.5, 2.25, 4.75, 8.5])\nq = np.median(x)\nspan = np.ptp(x) + q\ny = x[x < <<2|1>> * q]\n"
    assert pair(reference, port).proves()[1].variable == "y"


def test_a_constant_that_is_off_by_chance_gets_no_hint_about_ddof(pair):
    wrong = pair("g = 0.41;\ny = g * 2;\n", "g = <<0.41|0.4>>\ny = g * 2\n").proves()[1]
    assert wrong.hint == "The port's value is 0.97561 times the reference's."


def test_a_name_in_another_case_that_holds_another_variable_is_no_partner(pair):
    matlab = "A = [1 5; 7 2] / 3;\nm = max(A);"
    both = pair(matlab, "M = np.array([[1, 5], [7, 2]]) / 3\ntop = M.max(axis=<<0|1>>)")
    assert both.matches_as_advised() == ["m"]
    assert both.wrong().verdict != "match"
