"""The only differences that pass, each listed in the result."""

import pytest

from parity_tests.parity.pairs import allowed, left_out

pytestmark = pytest.mark.octave

X = "x = [1.5 2.25 4.75 8.5];\n", "x = np.array([1.5, 2.25, 4.75, 8.5])\n"


def test_a_vectors_orientation(pair):
    result, _ = pair(X[0] + "y = x * 2;", X[1] + "y = x[:, None] * <<2|x>>").proves()
    assert allowed(result, "y")


def test_a_position_counted_from_zero(pair):
    result, _ = pair(X[0] + "k = find(x > 2);\ny = x(k);", X[1] + "k = np.flatnonzero(x > <<2|3>>)\ny = x[k]").proves()
    assert "0" in allowed(result, "k")


def test_a_position_that_is_also_used_as_a_number_is_not_allowed_from_zero(pair):
    result = pair(X[0] + "[~, k] = max(x);\nt = k / 10;", X[1] + "k = np.argmax(x)<< + 1|>>\nt = k / 10").rejects()
    assert [each.python.line for each in result.divergences] in ([3], [4])


def test_a_position_counted_from_one_and_used_from_zero(pair):
    pair(X[0] + "k = 2;\ny = x(k);", X[1] + "k = 2\ny = x[k<< - 1|>>]").proves()


def test_a_vector_for_the_diagonal_of_svd(pair):
    result, _ = pair(
        X[0] + "[~, S, ~] = svd(reshape(x, 2, 2));\nc = S(1, 1) / S(2, 2);",
        X[1] + "_, S, _ = np.linalg.svd(x.reshape(2, 2).T)\nc = S[0] <</|*>> S[1]",
    ).proves()
    assert "diagonal" in allowed(result, "S")


def test_a_dict_for_a_struct(pair):
    result, _ = pair(X[0] + "s = struct('a', sum(x));", X[1] + "s = {'a': x.<<sum|max>>()}").proves()
    assert "dict" in allowed(result, "s") + allowed(result, "s.a")


def test_a_list_for_a_cell(pair):
    result, _ = pair(X[0] + "c = {x, 'k', 2 * x};", X[1] + "c = [x, 'k', <<2|3>> * x]").proves()
    assert "list" in allowed(result, "c")


def test_a_list_for_a_grown_vector(pair):
    result, _ = pair(
        X[0] + "h = [];\nfor i = 1:4\n h(end+1) = x(i) / 3;\nend",
        X[1] + "h = []\nfor v in x:\n    h.append(v / <<3|4>>)",
    ).proves()
    assert "list" in allowed(result, "h")


def test_clock_readings(pair):
    result, _ = pair(
        X[0] + "t0 = tic;\ny = x * 2;\ntook = toc(t0);\nms = 1000 * took;\nfprintf('%g ms\\n', ms);",
        X[1]
        + "import time\nt0 = time.time()\ny = x * <<2|3>>\ntook = time.time() - t0\nms = 1000 * took\nprint(ms, 'ms')",
    ).proves()
    assert "clock" in left_out(result)["took"]


def test_a_function_handle_is_listed_as_not_compared(pair):
    assert "f" in left_out(pair(X[0] + "f = @sin;\ny = f(x);", X[1] + "f = np.sin\ny = f(x)").matches())


@pytest.mark.parametrize(
    "change", [".astype(int)", ".astype(np.float32)", ".reshape(2, 2)", " / np.linalg.norm(x)", " * -1"]
)
def test_nothing_is_cast_reshaped_or_rescaled(pair, change):
    pair(X[0] + "y = x / 3;", X[1] + f"y = (x / 3)<<|{change}>>").proves()


def test_a_few_ulps_pass_at_once(pair):
    result, _ = pair(X[0] + "y = x / 3;", X[1] + "y = x / 3 * (1 + <<1e-15|1e-11>>)").proves()
    assert 0 < result.rows[-1].error < result.rows[-1].tolerance < 1e-12


def test_a_small_stable_entry_is_judged_on_its_own_scale(pair):
    _, wrong = pair(X[0] + "y = exp(-5 * x);", X[1] + "y = np.exp(-5 * x)<<| * [1, 1, 1, 2]>>").proves()
    assert "4" in wrong.element


def test_rtol_accepts_up_to_its_value_and_shows_in_the_result(pair):
    result, _ = pair(X[0] + "y = x / 3;", X[1] + "y = x / 3 * (1 + <<1e-7|1e-5>>)").proves(rtol=1e-6)
    assert result.options["rtol"] == 1e-6
